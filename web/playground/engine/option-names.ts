// The engine's messages name an option as the library or the command does. A page has neither.

/** Each option's label in the playground, and its flag. */
export const optionNames = {
  fold: { label: "Run built-in folders", flag: "no-fold" },
  dce: { label: "Remove dead ops", flag: "no-dce" },
  cseConstants: { label: "Merge constants", flag: "no-cse-constants" },
  topDown: { label: "Start from the top", flag: "top-down" },
  regionSimplification: { label: "Simplify regions", flag: "region-simplification" },
  maxIterations: { label: "Most iterations", flag: "max-iterations" },
  maxRewrites: { label: "Most rewrites", flag: "max-rewrites" },
  allowUnregisteredDialects: {
    label: "Allow unregistered dialects",
    flag: "allow-unregistered-dialect",
  },
  pipelineOnly: { label: "Run only the passes", flag: "pipeline-only" },
  tracePasses: { label: "Look inside passes", flag: "trace-passes" },
};

export const timeLimitLabel = "Time limit";
export const engineLabel = "Engine";

/** Upstream's advice, which it gives in several wordings. */
const upstreamsAdvice =
  /(?:call allowUnregisteredDialects\(\) on the MLIRContext, or )?use -allow-unregistered-dialect with the MLIR (?:opt )?tool used/g;

const adviceOnIncludes = /a file of your own must be among the includes;.*/;

const adviceOnEngine = /ask for it with the option engine: .*?\(--engine full\)/g;

const adviceOnEntry = / as the entry \(--entry\)/;

const outOfSteps = /^the program is still running after \d+ steps$/;

const mentions = Object.entries(optionNames).map(([name, { label, flag }]) => ({
  label,
  pattern: new RegExp(`${name} \\(--${flag}\\)|--${flag}\\b|(?<=raise )${name}\\b`, "g"),
}));

const askingForConversion =
  /(?:in a job the option driver|set driver to partial or full) \(--driver partial\)/g;

/** These controls are not under Options. */
function namingDriverBar(message: string): string {
  return message
    .replace(askingForConversion, "choose a conversion as the playground's “Driver”")
    .replace(/driver \(--driver\)/g, "“Driver”")
    .replace(/--legal ([\w$.]*\w)/g, "by adding $1 to the playground's “Legal”");
}

/** `place` says where the controls are, such as "under Options". */
function reword(message: string, place: string): string {
  const { flag } = optionNames.allowUnregisteredDialects;
  return mentions.reduce(
    (text, { label, pattern }) => text.replace(pattern, `“${label}” ${place}`),
    namingDriverBar(message)
      .replace(
        adviceOnEngine,
        `set “${engineLabel}” to full ${place}, or pass { engine: "full" } to a Context.create of your own`,
      )
      .replace(adviceOnEntry, "")
      .replace(
        outOfSteps,
        `$&; look for a loop that never ends, or raise “${timeLimitLabel}” ${place}, which allows more steps`,
      )
      .replace(upstreamsAdvice, `tick --${flag}`)
      .replace(
        adviceOnIncludes,
        "a .td file of your own must be among the files of the Dialect editor; paste any other text in its place",
      ),
  );
}

/** A copy of a reply in which every message names controls. */
export function namingControls<T>(reply: T, place: string): T {
  if (typeof reply !== "object" || reply === null) return reply;
  if (Array.isArray(reply)) return reply.map((item) => namingControls(item, place)) as T;
  const fields = Object.entries(reply).map(([name, value]) => [
    name,
    name === "message" && typeof value === "string"
      ? reword(value, place)
      : namingControls(value, place),
  ]);
  return Object.fromEntries(fields);
}
