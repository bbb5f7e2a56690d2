import { Scroller } from "../controls/scroller.tsx";
import type { LogLine } from "../protocol/messages.ts";

export function ConsoleView({ lines }: { lines: readonly LogLine[] }) {
  if (lines.length === 0) return null;
  return (
    <Scroller label="Console" class="drawer console">
      <h2>Console</h2>
      {lines.map(({ level, text }, index) => (
        <pre key={index} class={`console-${level}`}>
          {level !== "log" && `${level}: `}
          {text}
        </pre>
      ))}
    </Scroller>
  );
}
