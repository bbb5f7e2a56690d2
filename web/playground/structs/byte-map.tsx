import type { Reply } from "../protocol/messages.ts";
import { counted } from "../views/wording.ts";
import { type Layout, type Piece, rowLength, rowsOf, stretchesOf } from "./byte-rows.ts";

export const colourOf = (field: number) => `field-${field % 6}`;

interface ByteMapProps {
  title: string;
  isChosen: boolean;
  layout: Layout;
  fields: Reply<"struct">["fields"];
}

export function ByteMap({ title, isChosen, layout, fields }: ByteMapProps) {
  const padding = stretchesOf(layout)
    .filter(({ field }) => field === undefined)
    .reduce((sum, { size }) => sum + size, 0);

  const cell = ({ field, offset, size }: Piece) => {
    const type = field === undefined ? "padding" : fields[field]?.type.replace(/^!llvm\./, "");
    const continues = field !== undefined && offset > (layout.fields[field]?.offset ?? 0);
    return (
      <td
        key={offset}
        colSpan={Math.min(size, rowLength)}
        class={field === undefined ? "padding" : colourOf(field)}
        title={`${type}: ${counted(size, "byte")} at offset ${offset}`}
      >
        {field !== undefined && <small>{field}</small>}
        {field === undefined && size === 1 ? "pad" : continues ? "…" : type}
        {size > rowLength && ` (${counted(size, "byte")})`}
      </td>
    );
  };

  return (
    <section class="byte-map" aria-label={title}>
      <h2>
        {title} {isChosen && <span class="badge kind-pattern">this struct</span>}
      </h2>
      <p>
        <strong>{counted(layout.size, "byte")}</strong>, aligned to {layout.alignment}, with{" "}
        {padding > 0 ? `${counted(padding, "byte")} of padding` : "no padding"}
      </p>
      <table>
        <thead>
          <tr>
            <td />
            {Array.from({ length: rowLength }, (_, column) => (
              <th key={column} scope="col">
                +{column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rowsOf(layout).map((pieces) => (
            <tr key={pieces[0]?.offset}>
              <th scope="row">{pieces[0]?.offset}</th>
              {pieces.map(cell)}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
