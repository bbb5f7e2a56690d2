import { useEffect, useState } from "preact/hooks";
import { CopyButton } from "../controls/copy-button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import type { Session } from "../session/session.ts";
import { encodeLink } from "../work/share-link.ts";
import { readWorkspace, sourceNames, type Workspace } from "../work/workspace.ts";

function embedCode(link: string): string {
  return `<script type="module" src="${new URL("embed.js", link)}"></script>
<mlir-lab-playground link="${new URL(link).hash}"></mlir-lab-playground>`;
}

/** What the editors hold is out of sight in Structs, and has nothing to do with the struct. */
function structOf(workspace: Workspace): Workspace {
  const unrelated = [...sourceNames, "title", "pipeline", "options", "check", "exec"];
  const fields = Object.entries(workspace).filter(([name]) => !unrelated.includes(name));
  return readWorkspace(Object.fromEntries(fields));
}

export function ShareDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const [{ link, refusal }, setState] = useState<{ link?: string; refusal?: string }>({});
  const isStruct = session.workspace.view === "structs";
  useEffect(() => {
    encodeLink(isStruct ? structOf(session.workspace) : session.workspace).then(
      (fragment) => setState({ link: new URL(fragment, location.href).href }),
      (error: Error) => setState({ refusal: error.message }),
    );
  }, [session, isStruct]);

  return (
    <Dialog title="Share" onClose={onClose}>
      <p>
        {isStruct
          ? "The link holds the struct alone, which an embed cannot show."
          : "The link holds your texts, the options, the arguments, the view and the step."}{" "}
        Nothing is uploaded, and later edits do not change it.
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
          {!isStruct && <CopyButton label="Copy embed code" text={embedCode(link)} />}
        </div>
      )}
    </Dialog>
  );
}
