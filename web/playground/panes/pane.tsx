import type { Diagnostic } from "mlir-lab";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Icon } from "../controls/icon.tsx";
import type { Cursor, LiveWork } from "../session/live-work.ts";
import { counted } from "../views/wording.ts";
import { isBlank, type SourceName, textOf } from "../work/workspace.ts";

export interface PaneProps {
  session: LiveWork;
  source: SourceName;
  startsOpen: boolean;
  /** For a text that is yet to be written. */
  roomForLines?: number | undefined;
  /** They go into the title bar. */
  children?: ComponentChildren;
}

interface FrameProps extends PaneProps {
  title: string;
  detail: string;
  diagnostics: readonly Diagnostic[];
  /** Gets the place that the cursor was last sent to in this pane, while that is open. */
  body(cursor: Cursor | undefined): ComponentChildren;
}

export const mostDiagnostics = 200;
export const isError = ({ severity }: Diagnostic) => severity === "error";

/** A pane's share of the height. It is fixed when the pane opens, so that typing moves nothing. */
function weightOf(text: string, fewestLines = isBlank(text) ? 8 : 5): number {
  return Math.max(text.split("\n", 24).length, fewestLines) + 2;
}

/** The title bar of an editor, which folds it away. */
export function Pane(props: FrameProps) {
  const { session, source, title, detail } = props;
  const text = textOf(session.work.value, source);
  const errors = props.diagnostics.filter(isError).length;

  const cursor = session.cursor.value?.source === source ? session.cursor.value : undefined;
  const [choice, setChoice] = useState({ isOpen: props.startsOpen || !!cursor, cursor });
  // Sending the cursor into a pane opens it.
  if (cursor && cursor !== choice.cursor) setChoice({ isOpen: true, cursor });
  const { isOpen } = choice;
  const weight = useMemo(() => weightOf(text, props.roomForLines), [isOpen]);
  return (
    <section class="pane" aria-label={title} style={{ flexGrow: isOpen ? weight : 0 }}>
      <div class="pane-title">
        <h2>
          <button
            type="button"
            aria-expanded={isOpen}
            onClick={() => setChoice({ ...choice, isOpen: !isOpen })}
          >
            <Icon name="chevron" />
            {title}
            <small>{isOpen || !isBlank(text) ? detail : "empty"}</small>
          </button>
        </h2>
        {errors > 0 && <span class="badge bad">{counted(errors, "error")}</span>}
        {props.children}
      </div>
      <div class="pane-body" hidden={!isOpen}>
        {props.body(isOpen ? choice.cursor : undefined)}
      </div>
    </section>
  );
}
