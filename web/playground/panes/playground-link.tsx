import { useEffect, useState } from "preact/hooks";
import type { LiveWork } from "../session/live-work.ts";
import { encodeLink } from "../work/share-link.ts";

/** Opens a copy of the work in the playground at the address `home`. */
export function PlaygroundLink({ session, home }: { session: LiveWork; home: string }) {
  const [fragment, setFragment] = useState<string>();
  useEffect(() => {
    encodeLink(session.workspace).then(setFragment, () => setFragment(undefined));
  }, [session.run.outcome.value, session.position.value]);
  if (!fragment) return null;
  return (
    <a class="link" href={home + fragment} target="_blank" rel="noopener">
      Open in the playground
    </a>
  );
}
