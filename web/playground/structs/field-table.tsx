import { IconButton } from "../controls/icon.tsx";
import type { Reply } from "../engine/protocol.ts";
import { colourOf } from "./byte-map.tsx";

const commonTypes = ["i8", "i16", "i32", "i64", "f32", "f64", "ptr", "array<3 x i8>"];

interface FieldTableProps {
  struct: Reply<"struct">;
  onChange(fields: string[]): void;
}

export function FieldTable({ struct, onChange }: FieldTableProps) {
  const types = struct.fields.map(({ type }) => type);
  const layout = struct.packed ? struct.packedLayout : struct.unpackedLayout;
  const swapWithNext = (index: number) =>
    onChange(types.toSpliced(index, 2, ...types.slice(index, index + 2).reverse()));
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
        <tbody>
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
                  onClick={() => swapWithNext(index - 1)}
                />
                <IconButton
                  icon="down"
                  label={`Move field ${index} down`}
                  isUnavailable={index === types.length - 1}
                  onClick={() => swapWithNext(index)}
                />
                <IconButton
                  icon="close"
                  label={`Remove field ${index}`}
                  onClick={() => onChange(types.toSpliced(index, 1))}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="row">
        <span class="note">Add</span>
        {commonTypes.map((type) => (
          <button
            key={type}
            type="button"
            class="code"
            aria-label={`Add ${type}`}
            onClick={() => onChange([...types, type])}
          >
            {type}
          </button>
        ))}
      </div>
    </>
  );
}
