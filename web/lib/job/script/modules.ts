// What a script can import, other than its own files.

import type { Getter } from "./compiled.ts";

export type Exports = Record<string, unknown>;

export interface ScriptModule {
  readonly namespace: Exports;
  /** What `require` gives. */
  readonly required: unknown;
  /** Set while it waits at its top level, or for a module that does. */
  readonly running?: Promise<void> | undefined;
  /** Whether it may yet get further exports. */
  readonly isIncomplete?: boolean;
  /** `seen` has what is being asked further up, as files may import each other. */
  names(seen: Set<unknown>): string[];
  find(name: string, seen: Set<unknown>): Getter | undefined;
  canRunAtOnce(seen: Set<unknown>): boolean;
  runAtOnce(): void;
  /** Runs it, after its imports, but does not wait for `running`. */
  start(): Promise<void>;
}

export const emptyNamespace = (): Exports =>
  Object.create(null, { [Symbol.toStringTag]: { value: "Module" } });

export function fillNamespace(module: ScriptModule): void {
  for (const name of module.names(new Set()).sort()) {
    const get = module.find(name, new Set());
    if (get)
      Object.defineProperty(module.namespace, name, { get, enumerable: true, configurable: true });
  }
}

/** A part of mlir-lab, or a JSON file. */
export class ReadyModule implements ScriptModule {
  constructor(
    protected exports: Exports,
    readonly namespace = exports,
    readonly required: unknown = namespace,
  ) {}

  names(): string[] {
    return Object.keys(this.exports);
  }

  find(name: string): Getter | undefined {
    return Object.hasOwn(this.exports, name) ? () => this.exports[name] : undefined;
  }

  canRunAtOnce(): boolean {
    return true;
  }

  runAtOnce(): void {}

  async start(): Promise<void> {}
}

/** A package. The host imports it when its turn comes, as that runs it. */
export class HostModule extends ReadyModule {
  constructor(private readonly load: () => Promise<unknown>) {
    super({}, emptyNamespace());
  }

  override canRunAtOnce(): boolean {
    return false;
  }

  override async start(): Promise<void> {
    this.exports = (await this.load()) as Exports;
    fillNamespace(this);
  }
}
