import type { Coded } from "../../diagnostics/codes.ts";
import { MLIRError } from "../../diagnostics/errors.ts";
import type { SourceText } from "../../diagnostics/source-text.ts";
import type { CompiledScript, Getter, Position, Request, Runtime } from "./compiled.ts";
import { type Exports, emptyNamespace, fillNamespace, type ScriptModule } from "./modules.ts";
import { type ScriptPlaces, startOfLine } from "./places.ts";
import { Resources } from "./resources.ts";

/** A request's module could not be had. Whoever asked for it has the place to report that at. */
export class ImportFailure extends Error {}

/** What a file needs of its loader. */
export interface Surroundings {
  places: ScriptPlaces;
  meta: object;
  warn(coded: Coded, position: Position, message: string): void;
  /** Returns the module when it has run to its end. */
  import(request: Request): Promise<ScriptModule>;
}

interface Link {
  request: Request;
  module: ScriptModule;
  /** Why the module is missing. For `require`, it is thrown when the call is reached. */
  failure?: { error: unknown };
}

type Body = Generator<void> | AsyncGenerator<void>;

function describeMissing({ specifier }: Request, name: string, module: ScriptModule): string {
  if (name === "default") {
    return `'${specifier}' has no default export; import names in braces, or all with '* as'`;
  }
  const alike = module.names(new Set()).find((key) => key.toLowerCase() === name.toLowerCase());
  return `'${specifier}' has no export '${name}'${alike && alike !== name ? `; did you mean '${alike}'?` : ""}`;
}

/** One of a script's files, which links and runs as an ES module does. */
export class ScriptFile implements ScriptModule {
  readonly namespace = emptyNamespace();
  running: Promise<void> | undefined;
  private links: Link[] = [];
  private exports = new Map<string, Getter>();
  private readonly commonJS = { exports: {} as unknown };
  private body: Body | undefined;
  private lineReached = () => 1;
  private state: "new" | "started" | "finished" | { error: unknown } = "new";

  constructor(
    private readonly source: SourceText,
    private readonly script: CompiledScript,
    private readonly around: Surroundings,
  ) {}

  get required(): unknown {
    return this.script.isCommonJS ? this.commonJS.exports : this.namespace;
  }

  get isIncomplete(): boolean {
    const { isCommonJS, starExports } = this.script;
    return this.state !== "finished" && (isCommonJS || starExports.length > 0);
  }

  private moduleOf(request: number): ScriptModule {
    return (this.links[request] as Link).module;
  }

  names(seen: Set<unknown>): string[] {
    if (seen.has(this)) return [];
    seen.add(this);
    const { reexports, starExports } = this.script;
    const starred = starExports.flatMap((request) => this.moduleOf(request).names(seen));
    const assigned = Object.keys(Object(this.commonJS.exports));
    // Those that `find` does not know, such as a missing "default", are left out later.
    return ["default", ...this.exports.keys(), ...reexports.keys(), ...assigned, ...starred];
  }

  private findImported(request: number, name: string, seen: Set<unknown>): Getter | undefined {
    const module = this.moduleOf(request);
    return name === "*" ? () => module.namespace : module.find(name, seen);
  }

  find(name: string, seen: Set<unknown>): Getter | undefined {
    const own = this.exports.get(name);
    if (own) return own;
    const assigned: Exports = Object(this.commonJS.exports);
    if (Object.hasOwn(assigned, name)) return () => assigned[name];
    if (name === "default" && this.script.isCommonJS) return () => this.commonJS.exports;

    const question = `${name} of ${this.source.name}`;
    if (seen.has(question)) return undefined;
    seen.add(question);
    const reexport = this.script.reexports.get(name);
    if (reexport) return this.findImported(reexport.request, reexport.name, seen);
    if (name === "default") return undefined;
    return this.script.starExports.map((star) => this.findImported(star, name, seen)).find(Boolean);
  }

  private errorAt(coded: Coded, position: Position, message: string): MLIRError {
    return new MLIRError([this.around.places.errorAt(coded, this.source, position, message)]);
  }

  private placed(error: unknown, request: Request): unknown {
    return error instanceof ImportFailure
      ? this.errorAt("script-import", request, error.message)
      : error;
  }

  private require(specifier: string): unknown {
    const link = this.links.find(({ request }) => request.specifier === specifier);
    if (!link) throw new Error(`cannot require the computed '${specifier}'; use 'await import()'`);
    if (link.failure) throw link.failure.error;
    link.module.runAtOnce();
    return link.module.required;
  }

  private runtime(): Runtime {
    const { source, around } = this;
    return {
      binding: (request, name) => {
        let getter: Getter | undefined;
        const read = () => {
          getter ??= this.findImported(request, name, new Set());
          return getter?.();
        };
        return Object.defineProperty({ read }, "value", { get: read }) as {
          read: Getter;
          value: unknown;
        };
      },
      declare: (exports, lineReached) => {
        this.exports = new Map(exports);
        this.lineReached = lineReached;
      },
      import: async (line, specifier, options) => {
        const request: Request = {
          kind: "import",
          specifier: String(specifier),
          type: options?.with?.type,
          names: [],
          ...startOfLine(source, line),
        };
        try {
          return (await around.import(request)).namespace;
        } catch (error) {
          throw this.placed(error, request);
        }
      },
      require: (specifier) => this.require(specifier),
      module: this.commonJS,
      meta: around.meta,
      resources: () => new Resources(),
      thrownAt: (thrown, line) => {
        around.places.note(thrown, source, line);
        return thrown;
      },
      first: (value) => value,
    };
  }

  /** Takes the module of each request. Then its functions exist, though none of its code has run. */
  async link(modules: ScriptModule[]): Promise<void> {
    const { script, source, around } = this;
    this.links = script.requests.map((request, index) => ({
      request,
      module: modules[index] as ScriptModule,
    }));
    let begin: (runtime: Runtime) => Body;
    try {
      // biome-ignore lint/security/noGlobalEval: running the user's script is the point
      begin = globalThis.eval(`${script.code}\n//# sourceURL=${around.places.urlOf(source)}`);
    } catch (error) {
      const message = `this JavaScript engine cannot run the script: ${(error as Error).message}`;
      throw this.errorAt("script-syntax", { line: 1, column: 1 }, message);
    }
    this.body = begin(this.runtime());
    await this.body.next();
  }

  /** What the code never uses is only warned of. In TypeScript, it may well be a type. */
  private checkImports({ request, module, failure }: Link): void {
    if (failure || module.isIncomplete) return;
    for (const imported of request.names) {
      if (imported.name === "*" || module.find(imported.name, new Set())) continue;
      const message = describeMissing(request, imported.name, module);
      if (imported.isUsed) throw this.errorAt("script-import", imported, message);
      if (!this.script.isTypeScript) this.around.warn("script-import", imported, message);
    }
  }

  private fail(error: unknown): never {
    this.state = { error };
    throw error;
  }

  private run(): Promise<void> | undefined {
    const finish = () => {
      this.state = "finished";
      this.running = undefined;
      fillNamespace(this);
      Object.seal(this.namespace);
    };
    const failHere = (error: unknown) => {
      this.around.places.note(error, this.source, this.lineReached());
      this.fail(error);
    };
    try {
      for (const link of this.links) this.checkImports(link);
      const step = this.body?.next();
      if (step instanceof Promise) return step.then(finish, failHere);
      finish();
    } catch (error) {
      failHere(error);
    }
    return undefined;
  }

  /** Returns whether this is the first time. A file that has failed fails again, with that error. */
  private begin(): boolean {
    if (typeof this.state === "object") throw this.state.error;
    if (this.state !== "new") return false;
    this.state = "started";
    fillNamespace(this);
    return true;
  }

  canRunAtOnce(seen: Set<unknown>): boolean {
    if (seen.has(this)) return true;
    seen.add(this);
    return (
      !this.script.hasTopLevelAwait && this.links.every(({ module }) => module.canRunAtOnce(seen))
    );
  }

  runAtOnce(): void {
    if (!this.begin()) return;
    try {
      for (const { request, module } of this.links)
        if (request.kind === "import") module.runAtOnce();
    } catch (error) {
      this.fail(error);
    }
    this.run();
  }

  /** Throws, unless the file can do without the module, or can until it calls `require`. */
  private lose(link: Link, error: unknown): void {
    const { request } = link;
    link.failure = { error: this.placed(error, request) };
    if (request.kind === "require") return;
    const isUnused = request.names.length > 0 && !request.names.some(({ isUsed }) => isUsed);
    if (!isUnused || !(error instanceof ImportFailure)) this.fail(link.failure.error);
    this.around.warn(
      "script-import",
      request,
      `${error.message}; nothing of it is used, so the script goes on`,
    );
  }

  async start(): Promise<void> {
    if (!this.begin()) return;
    for (const link of this.links) {
      // A call of `require` cannot wait, so what would have to is run beforehand.
      if (link.request.kind === "require" && link.module.canRunAtOnce(new Set())) continue;
      await link.module.start().catch((error: unknown) => this.lose(link, error));
    }
    const waits = this.links.flatMap(
      (link) => link.module.running?.catch((error: unknown) => this.lose(link, error)) ?? [],
    );
    this.running = waits.length > 0 ? Promise.all(waits).then(() => this.run()) : this.run();
    // Its importer may have failed, and so never ask.
    this.running?.catch(() => {});
  }
}
