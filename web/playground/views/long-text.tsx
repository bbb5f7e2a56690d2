import { useMemo } from "preact/hooks";
import { downloadText } from "../work/files.ts";
import { counted } from "./wording.ts";

/** Of each end of a text. A browser takes seconds to lay out megabytes. */
const mostLines = 200;
const mostCharacters = 10_000;

const linesOf = (text: string) => text.split(/(?<=\n)/);

/** The start and the end of a text that is too long to show, cut at line ends where it has any. */
function endsOf(text: string): [start: string, end: string] | undefined {
  if (text.length <= 2 * mostCharacters && linesOf(text).length <= 2 * mostLines) return undefined;
  const firstLines = linesOf(text.slice(0, mostCharacters));
  const lastLines = linesOf(text.slice(-mostCharacters));
  const start = firstLines.slice(0, Math.min(mostLines, firstLines.length - 1) || 1).join("");
  const end = lastLines.slice(-Math.min(mostLines, lastLines.length - 1) || -1).join("");
  return [start, end];
}

/** A text of any length. What is left out of its middle is in a download called `fileName`. */
export function LongText({ text, fileName }: { text: string; fileName: string }) {
  const ends = useMemo(() => endsOf(text), [text]);
  if (!ends) return <pre>{text}</pre>;
  const [start, end] = ends;
  return (
    <>
      <pre>{start}</pre>
      <p class="row note left-out">
        … {counted(text.length - start.length - end.length, "character")} left out
        <button type="button" onClick={() => downloadText(fileName, text)}>
          Download {fileName}
        </button>
      </p>
      <pre>{end}</pre>
    </>
  );
}
