import type { Coded } from "../../diagnostics/codes.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { MLIRError } from "../../diagnostics/errors.ts";
import { normalizeSource, type SourceText } from "../../diagnostics/source-text.ts";
import type { Sources } from "../../diagnostics/sources.ts";
import { isOwnModule, type Position, type Request } from "./compiled.ts";
import type { JobHost } from "./job-host.ts";
import { type Exports, HostModule, ReadyModule, type ScriptModule } from "./modules.ts";
import { ScriptPlaces } from "./places.ts";
import { ImportFailure, ScriptFile } from "./script-file.ts";

export interface ScriptHost {
  importOwnModule(specifier: string): Promise<unknown>;
  importPackage: JobHost["importPackage"] | undefined;
  importMeta: JobHost["importMeta"] | undefined;
  /** Like every path here, `path` is relative to the main script's folder. */
  read(path: string): string | undefined;
  report(diagnostic: Diagnostic): void;
}

export function resolvePath(specifier: string, from: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The relative specifier by which the file at the URL `from` names that at `to`. */
function specifierBetween(from: string, to: string): string {
  const partsOf = (url: string) => new URL(url).pathname.split("/").map(decodeURIComponent);
  const [folders, parts] = [partsOf(from).slice(0, -1), partsOf(to)];
  const firstOther = folders.findIndex((folder, index) => folder !== parts[index]);
  const shared = firstOther < 0 ? folders.length : firstOther;
  return [...folders.slice(shared).fill(".."), ...parts.slice(shared)].join("/");
}

function failureOf({ specifier }: Request, error: unknown): unknown {
  if (error instanceof MLIRError) return error;
  return new ImportFailure(`cannot import '${specifier}': ${(error as Error)?.message ?? error}`);
}

/** Finds, compiles and runs a job's script, and the files and packages that it imports. */
export class ScriptLoader {
  readonly places: ScriptPlaces;
  private readonly files = new Map<string, ScriptModule>();
  /** Imports take turns, so that none finds a file that another has only half started. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly sources: Sources,
    private readonly host: ScriptHost,
  ) {
    this.places = new ScriptPlaces(sources);
  }

  private metaOf(path: string): { url: string } {
    const { href: url } = new URL(path.split("/").map(encodeURIComponent).join("/"), "file:///");
    const resolve = (specifier: string) => new URL(specifier, url).href;
    return Object.assign(Object.create(null), this.host.importMeta?.(path) ?? { url, resolve });
  }

  private async compileFile(source: SourceText, path: string): Promise<ScriptModule> {
    const { places } = this;
    // The compiler is large, and most jobs have no script.
    const { compileScript } = await import("./compiler/index.ts");
    const script = await compileScript(source.text, source.name);
    if ("message" in script) {
      throw new MLIRError([
        places.errorAt("script-syntax", source, script, `syntax error: ${script.message}`),
      ]);
    }
    const warn = (coded: Coded, position: Position, message: string) =>
      this.host.report({
        ...places.errorAt(coded, source, position, message),
        severity: "warning",
      });
    for (const warning of script.warnings)
      warn("script-duplicate", warning, `${warning.message}; the last one counts`);

    const file = new ScriptFile(source, script, {
      places,
      meta: this.metaOf(path),
      warn,
      import: (request) => this.run(() => this.load(request, path)),
    });
    this.files.set(path, file);
    const modules: ScriptModule[] = [];
    for (const request of script.requests) modules.push(await this.load(request, path));
    await file.link(modules);
    return file;
  }

  private async loadFile(path: string, type: string | undefined): Promise<ScriptModule> {
    const known = this.files.get(path);
    if (known) return known;
    const text = this.host.read(path);
    if (text === undefined) throw new Error("there is no such file");
    if (type !== "json" && !/\.json$/i.test(path)) {
      return this.compileFile(this.sources.add(text, path, "script"), path);
    }
    const exports = { default: JSON.parse(normalizeSource(text)) };
    const json = new ReadyModule(exports, exports, exports.default);
    this.files.set(path, json);
    return json;
  }

  /** A package with a build for each kind may have a name, above all `default`, in only one. */
  private async importPackage({ kind, specifier, names }: Request, from: string): Promise<unknown> {
    const { importPackage } = this.host;
    if (!importPackage) throw new Error("only mlir-lab can be imported here");
    const suffices = (exports: unknown) =>
      names.every(({ name, isUsed }) => !isUsed || name === "*" || name in Object(exports));
    const exports = await importPackage(specifier, { from, kind });
    if (suffices(exports)) return exports;
    const other = await importPackage(specifier, { from, kind: "require" });
    return suffices(other) ? other : exports;
  }

  private async find(request: Request, from: string): Promise<ScriptModule> {
    const { specifier, type } = request;
    if (type !== undefined && type !== "json") throw new Error(`the only type is "json"`);
    if (isOwnModule(specifier))
      return new ReadyModule((await this.host.importOwnModule(specifier)) as Exports);
    if (specifier.startsWith(".")) return this.loadFile(resolvePath(specifier, from), type);
    if (specifier.startsWith("file:") && !specifier.includes("/node_modules/")) {
      return this.loadFile(
        resolvePath(specifierBetween(this.metaOf(from).url, specifier), from),
        type,
      );
    }
    return new HostModule(() =>
      this.importPackage(request, from).catch((error) => Promise.reject(failureOf(request, error))),
    );
  }

  /** Runs nothing. A failure waits until the module is started. */
  private load(request: Request, from: string): Promise<ScriptModule> {
    return this.find(request, from).catch(
      (error: unknown) => new HostModule(() => Promise.reject(failureOf(request, error))),
    );
  }

  private async run(load: () => Promise<ScriptModule>): Promise<ScriptModule> {
    const started = this.turn.then(async () => {
      const module = await load();
      await module.start();
      return module;
    });
    this.turn = started.catch(() => {});
    const module = await started;
    await module.running;
    return module;
  }

  /** Returns the script's default export. */
  async runMain(source: SourceText): Promise<unknown> {
    const path = source.name.replace(/^.*[/\\]/, "");
    return (await this.run(() => this.compileFile(source, path))).namespace.default;
  }
}
