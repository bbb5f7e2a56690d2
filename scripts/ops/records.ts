// What upstream's TableGen makes of a `.td` file.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { capture } from "../support/commands.ts";
import { llvmCache, llvmSource } from "../support/paths.ts";
import { nativeTools } from "../support/toolchain.ts";
import { includeFolders } from "./ods-includes.ts";

type Fields = Record<string, unknown>;
type Link = { def: string };

/** One `def`. */
export class OdsRecord {
  constructor(
    readonly file: OdsFile,
    readonly name: string,
    private readonly fields: Fields,
  ) {}

  get isAnonymous(): boolean {
    return this.fields["!anonymous"] === true;
  }

  is(className: string): boolean {
    return (this.fields["!superclasses"] as string[]).includes(className);
  }

  /** Empty for a field that is missing or unset. */
  text(field: string): string {
    return String(this.fields[field] ?? "");
  }

  link(field: string): OdsRecord | undefined {
    const link = this.fields[field] as Link | null | undefined;
    return link ? this.file.record(link.def) : undefined;
  }

  links(field: string): OdsRecord[] {
    return (this.fields[field] as Link[]).map(({ def }) => this.file.record(def));
  }

  /** The entries of a dag such as `(ins I32:$lhs)`. A value is a record, or C++ text. */
  dag(field: string): { name: string | null; value: OdsRecord | string }[] {
    const dag = this.fields[field] as { args: [Link | string, string | null][] } | undefined;
    return (dag?.args ?? []).map(([value, name]) => ({
      name,
      value: typeof value === "string" ? value : this.file.record(value.def),
    }));
  }
}

/** The output depends only on the pinned source, so it is kept beside it. */
function runTableGen(tool: string, action: string, path: string): string {
  const source = join(llvmSource, "mlir/include/mlir", path);
  const key = createHash("sha256").update(`${action} ${path}`).digest("hex").slice(0, 16);
  const cached = join(llvmCache, "ods", key);
  if (!existsSync(cached)) {
    const includes = [...includeFolders, dirname(source)].map((folder) => `-I${folder}`);
    const partial = `${cached}.${process.pid}`;
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(partial, capture(join(nativeTools(), tool), [action, ...includes, source]));
    renameSync(partial, cached);
  }
  return readFileSync(cached, "utf8");
}

export class OdsFile {
  private readonly dump: Record<string, Fields>;
  private traits: Map<string, string> | undefined;

  constructor(private readonly path: string) {
    this.dump = JSON.parse(runTableGen("llvm-tblgen", "--dump-json", path));
  }

  record(name: string): OdsRecord {
    return new OdsRecord(this, name, this.dump[name] as Fields);
  }

  instancesOf(className: string): OdsRecord[] {
    const names = this.dump["!instanceof"]?.[className] as string[] | undefined;
    return (names ?? []).map((name) => this.record(name));
  }

  /** The traits of an op's C++ class. Some are in no record: mlir-tblgen deduces them. */
  traitsOf(className: string): string {
    if (!this.traits) {
      const declarations = runTableGen("mlir-tblgen", "--gen-op-decls", this.path);
      const heads = declarations.matchAll(/^class (\w+) : public ::mlir::Op<(.*)> \{$/gm);
      this.traits = new Map(Array.from(heads, ([, name = "", traits = ""]) => [name, traits]));
    }
    return this.traits.get(className) ?? "";
  }
}
