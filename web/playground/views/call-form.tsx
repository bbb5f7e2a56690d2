import { useId } from "preact/hooks";
import { Choice } from "../controls/choice.tsx";
import type { Outcome } from "../engine/live-run.ts";
import type { Signature } from "../protocol/program.ts";
import { exampleLiteral } from "../work/example-literals.ts";
import { isBlank, type Work } from "../work/workspace.ts";
import { counted, shortened } from "./wording.ts";

export interface CallProps {
  exec: Work["exec"];
  onChange(exec: Work["exec"]): void;
  functions: Signature[];
  chosen: Signature;
}

const mostFunctions = 2000;
const mostFields = 200;

/** `hasStages` if the result may be other IR than the input. */
export function CallBar(props: CallProps & { hasStages: boolean }) {
  const { exec, onChange, functions, chosen, hasStages } = props;
  const listed = new Set([...functions.slice(0, mostFunctions), chosen]);
  return (
    <div class="toolbar call-bar">
      <select
        class="code"
        aria-label="Function"
        value={chosen.name}
        onChange={({ currentTarget }) =>
          onChange({ ...exec, entry: currentTarget.value, arguments: [] })
        }
      >
        {[...listed].map(({ name }, index) => (
          <option key={index} value={name}>
            @{shortened(name)}
          </option>
        ))}
      </select>
      {hasStages && (
        <>
          <span class="note">of the</span>
          <Choice
            label="What to run"
            choices={{ input: "Input", result: "Result" }}
            value={exec.of}
            onChange={(of) => onChange({ ...exec, of })}
          />
        </>
      )}
      {functions.length > listed.size && (
        <span class="note">The first {counted(mostFunctions, "function")} are listed.</span>
      )}
    </div>
  );
}

/** The engine's objection names the type that stands for one of the user's. */
const askForValue = (objection: string) =>
  objection.replace(/^This is no (.*?): .*/s, "Give it a value, as a literal of $1.");

interface FieldProps {
  parameter: Signature["parameters"][number];
  value: string;
  objection: string | undefined;
  onInput(value: string): void;
}

function Field({ parameter: { name, type }, value, objection, onInput }: FieldProps) {
  const id = useId();
  const example = exampleLiteral(type);
  const isMissing = isBlank(value) && example === undefined;
  return (
    <div class="argument">
      <label for={id} class="code">
        %{shortened(name)}
        <span class="note">: {shortened(type)}</span>
      </label>
      <input
        id={id}
        class="code"
        value={value}
        placeholder={example}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        aria-invalid={objection !== undefined}
        aria-describedby={`${id}-objection`}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
      <p id={`${id}-objection`} class="objection" aria-live="polite">
        {objection && shortened(isMissing ? askForValue(objection) : objection, 500)}
      </p>
    </div>
  );
}

/** What was asked for, and is not what runs. */
function remarksOn({ exec: { entry, arguments: given }, chosen }: CallProps): string[] {
  const { name, parameters } = chosen;
  const surplus = given.slice(parameters.length).filter((one) => !isBlank(one)).length;
  const takesExample = parameters.some(
    ({ type }, index) => index < mostFields && isBlank(given[index] ?? "") && exampleLiteral(type),
  );
  return [
    entry !== undefined &&
      ![name, `@${name}`].includes(entry) &&
      `The input has no function @${shortened(entry.replace(/^@/, ""))} with a body.`,
    surplus > 0 && `${counted(surplus, "argument")} too many: left out.`,
    takesExample && "An empty field takes its example.",
    parameters.length > mostFields && `Only the first ${mostFields} parameters have a field.`,
  ].filter((remark) => typeof remark === "string");
}

export function ArgumentFields(props: CallProps & { wrong: Outcome["wrongArgument"] }) {
  const { exec, onChange, chosen, wrong } = props;
  const remarks = remarksOn(props);
  if (chosen.parameters.length + remarks.length === 0) return null;
  const change = (changed: number, value: string) =>
    onChange({
      ...exec,
      entry: chosen.name,
      arguments: chosen.parameters.map((_, at) =>
        at === changed ? value : (exec.arguments[at] ?? ""),
      ),
    });
  return (
    <div class="arguments">
      {chosen.parameters.slice(0, mostFields).map((parameter, index) => (
        <Field
          key={index}
          parameter={parameter}
          value={exec.arguments[index] ?? ""}
          objection={wrong?.index === index ? wrong.reason : undefined}
          onInput={(value) => change(index, value)}
        />
      ))}
      {remarks.length > 0 && <p class="note">{remarks.join(" ")}</p>}
    </div>
  );
}
