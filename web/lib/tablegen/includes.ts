/** Files by the path in an `include`, or a function that returns one's text if it exists. */
export type Includes = Readonly<Record<string, string>> | ((path: string) => string | undefined);

/** @internal */
export function readInclude(includes: Includes, path: string): string | undefined {
  if (typeof includes === "function") return includes(path);
  return Object.hasOwn(includes, path) ? includes[path] : undefined;
}

/** @internal Files often come without their folders: "Ops.td" will do for "toy/Ops.td". */
export function readByEnding(files: Readonly<Record<string, string>>, path: string) {
  const wanted = path.split("/").reverse();
  const shared = (name: string) => {
    const parts = name.split(/[/\\]/).reverse();
    const index = parts.findIndex((part, at) => part !== wanted[at]);
    return index < 0 ? parts.length : index;
  };
  const [best] = Object.keys(files)
    .filter((name) => shared(name) > 0)
    .sort((first, second) => shared(second) - shared(first));
  return best === undefined ? undefined : files[best];
}

/** @internal TableGen does not know an `#endif` that is the last thing in its file. */
export function withFinalNewline(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}
