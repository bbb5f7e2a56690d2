import { useRef } from "preact/hooks";
import { IconButton } from "../controls/icon.tsx";
import type { Reply } from "../protocol/messages.ts";
import { colourOf } from "./byte-map.tsx";

const commonTypes = ["i8", "i16", "i32", "i64", "f32", "f64", "ptr", "array<3 x i8>"];

/** The buttons of a row, in their order. */
const actions = ["up", "down", "remove"] as const;

interface FieldTableProps {
  struct: Reply<"struct">;
  onChange(edit: (fields: string[]) => string[]): void;
}

export function FieldTable({ struct, onChange }: FieldTableProps) {
  const last = struct.fields.length - 1;
  const layout = struct.packed ? struct.packedLayout : struct.unpackedLayout;
  const rows = useRef<HTMLTableSectionElement>(null);
  const adders = useRef<HTMLDivElement>(null);

  // Rows stay where they are, so the focus has to follow the field.
  const focus = (row: number, action: (typeof actions)[number]) => {
    const buttons = rows.current?.rows[row]?.querySelectorAll("button");
    (buttons?.[actions.indexOf(action)] ?? adders.current?.querySelector("button"))?.focus();
  };
  const move = (from: number, to: number) => {
    onChange((types) => types.toSpliced(from, 1).toSpliced(to, 0, ...types.slice(from, from + 1)));
    focus(to, to < from ? "up" : "down");
  };
  const remove = (index: number) => {
    onChange((types) => types.toSpliced(index, 1));
    focus(Math.min(index, last - 1), "remove");
  };

  return (
    <>
      <table class="field-table" aria-label="Fields">
        <thead>
          <tr>
            <th scope="col">Field</th>
            <th scope="col">Offset</th>
            <th scope="col">Size</th>
            <th scope="col">Align</th>
            <td />
          </tr>
        </thead>
        <tbody ref={rows}>
          {struct.fields.map(({ type, alignment }, index) => (
            <tr key={index}>
              <th scope="row">
                <span class={`swatch ${colourOf(index)}`}>{index}</span>{" "}
                <code>{type.replace(/^!llvm\./, "")}</code>
              </th>
              <td>{layout.fields[index]?.offset}</td>
              <td>{layout.fields[index]?.size}</td>
              <td>{struct.packed ? 1 : alignment}</td>
              <td>
                <IconButton
                  icon="up"
                  label={`Move field ${index} up`}
                  isUnavailable={index === 0}
                  onClick={() => move(index, index - 1)}
                />
                <IconButton
                  icon="down"
                  label={`Move field ${index} down`}
                  isUnavailable={index === last}
                  onClick={() => move(index, index + 1)}
                />
                <IconButton
                  icon="close"
                  label={`Remove field ${index}`}
                  onClick={() => remove(index)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="row" ref={adders}>
        <span class="note">Add</span>
        {commonTypes.map((type) => (
          <button
            key={type}
            type="button"
            class="code"
            aria-label={`Add ${type}`}
            onClick={() => onChange((types) => [...types, type])}
          >
            {type}
          </button>
        ))}
      </div>
    </>
  );
}
