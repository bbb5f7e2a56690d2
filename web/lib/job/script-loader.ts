import { type Diagnostic, errorAt, noteAt, type Place } from "../diagnostics/diagnostic.ts";
import { MLIRError } from "../diagnostics/errors.ts";
import type { SourceText } from "../diagnostics/source-text.ts";
import type { Sources } from "../diagnostics/sources.ts";
import { findMissingExport } from "./missing-exports.ts";
import { importOwnModule } from "./own-modules.ts";

type Exports = Record<string, unknown>;
type Evaluate = (exports: Exports, require: (specifier: string) => unknown) => Promise<void>;

export interface ScriptFiles {
  /** `path` is relative to the main script's folder. */
  read(path: string): string | undefined;
  importPackage?: ((specifier: string) => Promise<unknown>) | undefined;
}

/** The mark by which compiled code knows an ES module's exports from CommonJS's. */
const asCompiled = (exports: unknown): Exports => ({ __esModule: true, ...(exports as Exports) });

/** Resolves `specifier` against `from`; both are relative to the main script's folder. */
function resolvePath(specifier: string, from: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/**
 * Runs a job's script. Its imports are compiled to calls, so that `mlir-lab` means this very copy of
 * the library wherever the script is stored, and so that nothing stays behind in a module cache.
 */
export class ScriptLoader {
  private readonly loaded = new Map<string, Exports>();
  /** Scripts that have not run to their end. In a cycle of imports, their exports come later. */
  private readonly unfinished = new Set<Exports>();
  private readonly evaluated: SourceText[] = [];

  constructor(
    private readonly sources: Sources,
    private readonly files: ScriptFiles,
  ) {}

  private fail(source: SourceText, line: number, column: number, message: string): MLIRError {
    const diagnostic = errorAt({ file: source.name, line, column }, message);
    return new MLIRError([this.sources.withSourceLine(diagnostic)]);
  }

  private async compile(source: SourceText): Promise<string> {
    // The compiler is large, and most jobs have no script.
    const result = (await import("./script-compiler.ts")).compileScript(source.text);
    if (typeof result === "string") return result;
    throw this.fail(source, result.line, result.column, `syntax error: ${result.message}`);
  }

  private async importModule(specifier: string, from: string): Promise<Exports> {
    if (/^mlir-lab($|\/)/.test(specifier)) return asCompiled(await importOwnModule(specifier));
    if (!specifier.startsWith(".")) {
      if (!this.files.importPackage) throw new Error("only mlir-lab can be imported here");
      return asCompiled(await this.files.importPackage(specifier));
    }
    const path = resolvePath(specifier, from);
    const text = this.loaded.has(path) ? "" : this.files.read(path);
    if (text === undefined) throw new Error("there is no such file");
    return this.loaded.get(path) ?? this.load(this.sources.add(text, path, "script"), path);
  }

  private async importAll(code: string, source: SourceText, path: string) {
    const modules = new Map<string, unknown>();
    for (const { 2: specifier = "", index } of code.matchAll(/\brequire\((['"])(.*?)\1\)/g)) {
      const line = code.slice(0, index).split("\n").length;
      // A failure waits until the import is reached: this may be a comment or a string.
      const module = await this.importModule(specifier, path).then(
        (exports) => {
          if (this.unfinished.has(exports)) return exports;
          const missing = findMissingExport(source.text, code, specifier, exports);
          return missing
            ? this.fail(source, missing.line, missing.column, missing.message)
            : exports;
        },
        (error: Error) =>
          error instanceof MLIRError || this.locate(error)
            ? error
            : this.fail(source, line, 1, `cannot import '${specifier}': ${error.message}`),
      );
      modules.set(specifier, module);
    }
    return modules;
  }

  async load(source: SourceText, path = ""): Promise<Exports> {
    const exports: Exports = {};
    this.loaded.set(path, exports);
    this.unfinished.add(exports);
    const code = await this.compile(source);
    const modules = await this.importAll(code, source, path);

    const url = `mlir-lab-script-${this.evaluated.push(source) - 1}`;
    let evaluate: Evaluate;
    try {
      // biome-ignore lint/security/noGlobalEval: running the user's script is the point
      evaluate = globalThis.eval(`(async (exports, require) => {${code}\n})\n//# sourceURL=${url}`);
    } catch (error) {
      throw this.fail(source, 1, 1, `syntax error in this script: ${(error as Error).message}`);
    }
    await evaluate(exports, (specifier) => {
      const module =
        modules.get(specifier) ?? new Error(`cannot import the computed '${specifier}'`);
      if (module instanceof Error) throw module;
      return module;
    });
    this.unfinished.delete(exports);
    return exports;
  }

  /** Returns the line of a script at which `thrown` was made, if its stack shows one. */
  locate(thrown: unknown): Place | undefined {
    const stack = thrown instanceof Error ? (thrown.stack ?? "") : "";
    const [, index, line] = /mlir-lab-script-(\d+):(\d+)/.exec(stack) ?? [];
    const source = this.evaluated[Number(index)];
    // Compiling shifts columns, so this points at the start of the line's code.
    const column = Math.max(source?.line(Number(line))?.search(/\S/) ?? 0, 0) + 1;
    return source && { file: source.name, line: Number(line), column };
  }

  /** Adds where in the script an error arose: as its place if it has none, else as a note. */
  addPlace(diagnostic: Diagnostic, thrown: unknown): Diagnostic {
    const place = this.locate(thrown);
    if (!place || place.file === diagnostic.file) return diagnostic;
    if (diagnostic.line === 0) return this.sources.withSourceLine({ ...diagnostic, ...place });
    const note = noteAt(place, "the script was here");
    return { ...diagnostic, notes: [...diagnostic.notes, this.sources.withSourceLine(note)] };
  }
}
