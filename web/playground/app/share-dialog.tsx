import { useEffect, useState } from "preact/hooks";
import { CopyButton } from "../controls/copy-button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { encodeLink } from "../work/share-link.ts";
import type { Session } from "./session.ts";

function embedCode(link: string): string {
  return `<script type="module" src="${new URL("embed.js", link)}"></script>
<mlir-lab-playground link="${new URL(link).hash}"></mlir-lab-playground>`;
}

export function ShareDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const [{ link, refusal }, setState] = useState<{ link?: string; refusal?: string }>({});
  useEffect(() => {
    encodeLink(session.workspace).then(
      (fragment) => setState({ link: new URL(fragment, location.href).href }),
      (error: Error) => setState({ refusal: error.message }),
    );
  }, [session]);

  return (
    <Dialog title="Share" onClose={onClose}>
      <p>
        The link holds your texts, the options, the view and the step. Nothing is uploaded, and
        later edits do not change it.
      </p>
      {refusal && <p role="alert">{refusal}</p>}
      {link && (
        <div class="row">
          <input
            class="code grow"
            aria-label="Link"
            readOnly
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <CopyButton class="primary" label="Copy link" text={link} />
          <CopyButton label="Copy embed code" text={embedCode(link)} />
        </div>
      )}
    </Dialog>
  );
}
