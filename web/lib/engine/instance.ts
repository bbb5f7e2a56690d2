// WebAssembly instances, and their reuse. Making one fills a table of thousands of functions, and
// each page of its memory costs a fault when it is first touched. Wiping one is far cheaper.

import type { RawExports } from "./marshaller.ts";

export type HostFunction = (...args: number[]) => unknown;

/** Gives the function that the engine imports under a name. */
export type Host = (name: string) => HostFunction;

/** A context that needs little must not keep much more than this from being freed. */
const largestReusedMemory = 256 * 2 ** 20;

/** One for a context, and one for its spare engine. */
const mostIdle = 2;

/** Held weakly, so that the garbage collector frees them as if they were not listed. */
const idleInstances = new WeakMap<WebAssembly.Module, WeakRef<Instance>[]>();

/** The static data of each module, as a new instance has them. */
const staticData = new WeakMap<WebAssembly.Module, Uint8Array>();

/** It comes as a new one does: nothing of it has run. */
export class Instance {
  raw: RawExports;
  private functions: HostFunction[] = [];
  private stackTop = 0;

  private constructor(private readonly module: WebAssembly.Module) {}

  static async take(module: WebAssembly.Module, host: Host): Promise<Instance> {
    const idle = Instance.takeIdle(module);
    if (idle) return idle.serve(host);
    const instance = new Instance(module);
    return instance.adopt(await WebAssembly.instantiate(module, instance.imports())).serve(host);
  }

  static takeAtOnce(module: WebAssembly.Module, host: Host): Instance {
    const idle = Instance.takeIdle(module);
    if (idle) return idle.serve(host);
    const instance = new Instance(module);
    return instance.adopt(new WebAssembly.Instance(module, instance.imports())).serve(host);
  }

  private static takeIdle(module: WebAssembly.Module): Instance | undefined {
    const list = idleInstances.get(module) ?? [];
    while (list.length > 0) {
      const instance = list.pop()?.deref();
      if (instance) return instance.wipe();
    }
    return undefined;
  }

  /** Whoever calls this must never use `raw` again. */
  release(): void {
    this.functions = [];
    const { raw, module } = this;
    const isRunning = raw.emscripten_stack_get_current() !== this.stackTop;
    if (isRunning || raw.labMemoryGetEnd() > largestReusedMemory) return;
    const list = (idleInstances.get(module) ?? []).filter((other) => other.deref());
    if (list.length < mostIdle) idleInstances.set(module, [...list, new WeakRef(this)]);
  }

  private imports(): WebAssembly.Imports {
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    for (const [index, { module, name }] of WebAssembly.Module.imports(this.module).entries()) {
      imports[module] ??= {};
      imports[module][name] = (...args: number[]) =>
        (this.functions[index] as HostFunction)(...args);
    }
    return imports;
  }

  private adopt({ exports }: WebAssembly.Instance): this {
    const raw: RawExports = exports;
    this.raw = raw;
    this.stackTop = raw.emscripten_stack_get_current();
    if (!staticData.has(this.module)) {
      const bytes = new Uint8Array(raw.memory.buffer);
      staticData.set(
        this.module,
        bytes.slice(raw.labMemoryGetStaticStart(), raw.labMemoryGetEnd()),
      );
    }
    return this;
  }

  private serve(host: Host): this {
    this.functions = WebAssembly.Module.imports(this.module).map(({ name }) => host(name));
    return this;
  }

  /** All of an instance's state is in its memory, apart from the stack pointer. */
  private wipe(): this {
    const { raw } = this;
    const start = raw.labMemoryGetStaticStart();
    const bytes = new Uint8Array(raw.memory.buffer).fill(0, 0, raw.labMemoryGetEnd());
    bytes.set(staticData.get(this.module) as Uint8Array, start);
    return this;
  }
}
