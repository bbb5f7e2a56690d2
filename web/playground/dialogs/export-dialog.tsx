import { CopyButton } from "../controls/copy-button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Icon } from "../controls/icon.tsx";
import type { Session } from "../session/session.ts";
import { commandOf, filesOf, nodeScriptOf } from "../work/exporting.ts";
import { downloadText } from "../work/files.ts";
import { serialize } from "../work/workspace.ts";

function Download({ name, text }: { name: string; text: string }) {
  return (
    <button type="button" aria-label={`Download ${name}`} onClick={() => downloadText(name, text)}>
      <Icon name="download" />
      {name}
    </button>
  );
}

export function ExportDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const { workspace } = session;
  const output = session.run.outcome.value?.output;
  const command = commandOf(workspace);
  const nodeScript = nodeScriptOf(workspace);
  return (
    <Dialog title="Export" onClose={onClose}>
      <h3>Files, and the command that runs them</h3>
      <div class="row">
        {filesOf(workspace).map((file) => (
          <Download key={file.name} {...file} />
        ))}
        {output && <Download name="output.mlir" text={output} />}
      </div>
      <div class="snippet">
        <code>{command}</code>
        <CopyButton label="Copy command" text={command} />
      </div>

      <h3>One Node script</h3>
      <p>
        It holds all the texts. Run it with <code>npm install mlir-lab && node rewrite.mjs</code>.
        Outside the playground nothing confines a script, so read one that is not yours first.
      </p>
      <div class="row">
        <Download name="rewrite.mjs" text={nodeScript} />
        <CopyButton label="Copy script" text={nodeScript} />
      </div>

      <h3>Everything, to open here again</h3>
      <div class="row">
        <Download name="playground.json" text={serialize(workspace)} />
      </div>
    </Dialog>
  );
}
