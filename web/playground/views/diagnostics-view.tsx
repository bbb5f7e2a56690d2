import type { Diagnostic, Place } from "mlir-lab";
import { Icon } from "../controls/icon.tsx";
import { Scroller } from "../controls/scroller.tsx";
import type { FindFix } from "../editor/lint.ts";

interface Actions {
  /** Returns what shows a place in its editor, if there is one. */
  findPlace?: ((place: Place) => (() => void) | undefined) | undefined;
  findFix?: FindFix | undefined;
}

const mostShown = 50;
const icons = { error: "error", warning: "warning", remark: "info", note: "info" } as const;

const placeOf = ({ file, line, column }: Place) => `${file}:${line}:${column}`;

function Sentence({ diagnostic, findPlace }: { diagnostic: Diagnostic } & Actions) {
  const { line, message } = diagnostic;
  const place = placeOf(diagnostic);
  const show = findPlace?.(diagnostic);
  const link = (
    <button type="button" class="link" onClick={show}>
      {place}
    </button>
  );
  return (
    <>
      {message} {line > 0 && (show ? link : <span class="place">{place}</span>)}
    </>
  );
}

function Entry({ diagnostic, findPlace, findFix }: { diagnostic: Diagnostic } & Actions) {
  const fix = findFix?.(diagnostic);
  return (
    <li>
      <Icon name={icons[diagnostic.severity]} />
      <div>
        <p>
          <span class="visually-hidden">{diagnostic.severity}: </span>
          <Sentence diagnostic={diagnostic} findPlace={findPlace} />
        </p>
        {fix && (
          <button type="button" onClick={fix.apply}>
            {fix.label}
          </button>
        )}
        {diagnostic.notes.slice(0, mostShown).map((note, index) => (
          <p key={index} class="note">
            {placeOf(note) === placeOf(diagnostic) ? (
              note.message
            ) : (
              <Sentence diagnostic={note} findPlace={findPlace} />
            )}
          </p>
        ))}
      </div>
    </li>
  );
}

type DiagnosticsProps = { diagnostics: readonly Diagnostic[] } & Actions;

export function DiagnosticList({ diagnostics, ...actions }: DiagnosticsProps) {
  if (diagnostics.length === 0) return null;
  const isError = ({ severity }: Diagnostic) => Number(severity === "error");
  const shown = diagnostics.toSorted((a, b) => isError(b) - isError(a)).slice(0, mostShown);
  return (
    <ul class="problems">
      {shown.map((diagnostic, index) => (
        <Entry key={index} diagnostic={diagnostic} {...actions} />
      ))}
      {diagnostics.length > mostShown && <li>and {diagnostics.length - mostShown} more</li>}
    </ul>
  );
}

export function DiagnosticsView(props: DiagnosticsProps) {
  if (props.diagnostics.length === 0) return null;
  return (
    <Scroller label="Problems" class="drawer">
      <h2>Problems</h2>
      <DiagnosticList {...props} />
    </Scroller>
  );
}
