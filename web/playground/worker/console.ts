import { type LogLine, logLimit } from "../protocol/messages.ts";

const longestLine = 20_000;
const deepest = 3;

function show(value: unknown, depth: number): string {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);

  const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
  // Ops, values, types and attributes print as MLIR does.
  if (!isList && value.toString && value.toString !== Object.prototype.toString) {
    return String(value);
  }
  if (depth >= deepest) return isList ? "[…]" : "{…}";
  if (isList)
    return `[${Array.from<unknown>(value)
      .map((item) => show(item, depth + 1))
      .join(", ")}]`;
  const fields = Object.entries(value).map(([name, item]) => `${name}: ${show(item, depth + 1)}`);
  return `{ ${fields.join(", ")} }`;
}

/** Logging an op that has been erased must not fail the script. */
function showSafely(value: unknown): string {
  try {
    return show(value, 0);
  } catch (error) {
    return `<${(error as Error).message}>`;
  }
}

/**
 * Takes over the console. Returns a function that runs some work and sends each line at once, so
 * that a script which then loops is still heard.
 */
export function captureConsole(send: (line: LogLine) => void) {
  let room = -1;
  const writer =
    (level: LogLine["level"]) =>
    (...values: unknown[]) => {
      if (room > 0) send({ level, text: values.map(showSafely).join(" ").slice(0, longestLine) });
      if (room === 0) send({ level: "warn", text: `Only the first ${logLimit} lines are shown.` });
      room--;
    };
  const [log, warn, error] = [writer("log"), writer("warn"), writer("error")];
  Object.assign(console, { log, info: log, debug: log, dir: log, table: log, warn, error });

  const reportUncaught = (event: Event, thrown: unknown) => {
    event.preventDefault();
    error("Uncaught", thrown);
  };
  addEventListener("error", (event) => reportUncaught(event, event.error));
  addEventListener("unhandledrejection", (event) => reportUncaught(event, event.reason));

  return async <T>(work: () => Promise<T>): Promise<T> => {
    room = logLimit;
    try {
      return await work();
    } finally {
      room = -1;
    }
  };
}
