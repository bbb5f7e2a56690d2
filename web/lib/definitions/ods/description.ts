// The core reads what is known of a dialect as a dictionary attribute, since it has a parser for
// those. The keys are in wasm/core/dialects/descriptions.c, where a missing number counts as 0.

export type Entry = Description | readonly Entry[] | string | number | bigint | boolean | undefined;

export interface Description {
  readonly [key: string]: Entry;
}

const escaped = (character: string) => `\\${character.charCodeAt(0).toString(16).padStart(2, "0")}`;

export function stringLiteral(text: string): string {
  return `"${text.replace(/["\\\n\v\f\r\0]/g, escaped)}"`;
}

export function spell(entry: Entry): string {
  if (typeof entry === "string") return stringLiteral(entry);
  if (typeof entry !== "object") return String(BigInt(entry ?? 0));
  if (Array.isArray(entry)) return `[${entry.map(spell).join(",")}]`;
  const present = Object.entries(entry).filter(([, one]) => one !== undefined && one !== false);
  return `{${present.map(([key, one]) => `${key}=${spell(one)}`).join(",")}}`;
}
