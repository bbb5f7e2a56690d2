import type { Reply } from "../protocol/messages.ts";

type Binding = Reply<"explain">["attempts"][number]["bindings"][number];

/** What the handles of a pattern stand for. */
export function Bindings({ bindings }: { bindings: Binding[] }) {
  if (bindings.length === 0) return null;
  return (
    <table class="bindings" aria-label="Bindings">
      <tbody>
        {bindings.map(({ name, kind, text }, index) => (
          <tr key={index}>
            <th scope="row">{name ?? "_"}</th>
            <td class="note">{kind}</td>
            <td>{text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
