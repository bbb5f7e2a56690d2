// What can stand at the end of an unfinished pipeline, mlir-opt command or RUN line. This serves
// completion only: what is valid is for the engine to say.

/** `from` is where the word that is being written starts; that of a flag, with its dashes. */
export type Slot = { from: number } & (
  | { kind: "pass" /** The ops that it is nested under, outermost first. */; anchors: string[] }
  | { kind: "flag"; dashes: string }
  | { kind: "option"; pass: string; given: string[] }
  | { kind: "value"; pass: string; option: string }
);

interface Opening {
  bracket: string;
  /** The name in front of the bracket. */
  name: string;
  end: number;
}

function openBracketsOf(text: string): Opening[] {
  const open: Opening[] = [];
  for (const { 0: token, 1: name = "", 2: bracket, index } of text.matchAll(
    /[)}]|([\w.-]*)(?:\s?([({]))?/g,
  )) {
    if (bracket) open.push({ bracket, name, end: index + token.length });
    else if (token === ")" || token === "}") open.pop();
  }
  return open;
}

/** `options` is the end of `text`, from where the options of `pass` begin. */
function slotInOptions(text: string, pass: string, options: string): Slot | undefined {
  const bare = options.replace(/"[^"]*"|'[^']*'|\{[^{}]*\}/g, "…");
  if (/["'{]/.test(bare)) return undefined;
  const words = bare.split(/\s+/);
  const [name = "", value] = (words.pop() ?? "").split("=");
  const from = text.length - (value?.split(",").at(-1) ?? name).length;
  if (!/^[\w-]*$/.test(text.slice(from))) return undefined;
  if (value !== undefined) return { kind: "value", pass, option: name, from };
  return { kind: "option", pass, given: words.map((word) => word.split("=")[0] ?? ""), from };
}

/** The flag is quoted whole, or its options are, or they hold no space. */
const flagWithOptions =
  /(?<!\S)(?:["']--?([\w-]+)=([^"']*)|--?([\w-]+)=(?:"([^"]*)|'([^']*)|([^\s"']*)))$/;

const isCommand = (text: string) => /RUN:|opt\s|(?<!\S)["']?-/.test(text);

export function slotAtEndOf(text: string): Slot | undefined {
  // Behind a pipe come the flags of another tool, unless that is mlir-opt again.
  const start = text.lastIndexOf("|") + 1;
  const command = text.slice(start);
  if (start > 0 && !/opt\s/.test(command)) return undefined;

  const open = openBracketsOf(command);
  const brace = open.find(({ bracket }) => bracket === "{");
  if (brace) return slotInOptions(text, brace.name, command.slice(brace.end));

  const [flag, options] = (flagWithOptions.exec(command) ?? [])
    .slice(1)
    .filter((it) => it !== undefined);
  const isInPipelineFlag = flag === "pass-pipeline" || flag === "p";
  if (flag && !isInPipelineFlag) return slotInOptions(text, flag, options ?? "");

  const word = /(?<![\w.-])[\w.-]*$/.exec(command)?.[0] ?? "";
  const from = text.length - word.length;
  if (open.length > 0 || isInPipelineFlag || !isCommand(command)) {
    return { kind: "pass", anchors: open.map(({ name }) => name), from };
  }
  if (!/(?<!\S)["']?$/.test(text.slice(Math.max(from - 2, 0), from))) return undefined;
  if (word === "") return { kind: "flag", dashes: "--", from };
  const dashes = /^--?/.exec(word)?.[0];
  return dashes ? { kind: "flag", dashes, from } : undefined;
}
