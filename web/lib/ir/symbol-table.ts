import { expectType, refusal } from "../diagnostics/errors.ts";
import { expectInstance } from "../engine/references.ts";
import { StringAttr } from "./builtin-attributes.ts";
import { type Module, operationOf } from "./module.ts";
import { Operation } from "./operation.ts";

export type SymbolVisibility = "public" | "private" | "nested";

const visibilities = ["public", "private", "nested"];

function stringAttribute(op: Operation, name: string): string | undefined {
  const attribute = expectInstance(op, Operation, "a symbol").attributes.get(name);
  return attribute instanceof StringAttr ? attribute.value : undefined;
}

/** The symbols directly inside an op such as a module. It is a view, and so never out of date. */
export class SymbolTable implements Iterable<[string, Operation]> {
  readonly operation: Operation;

  constructor(owner: Module | Operation) {
    this.operation = operationOf(owner);
    if (!this.operation.core.labOperationIsSymbolTable(this.operation)) {
      throw new TypeError(`'${this.operation.name}' is not a symbol table`);
    }
  }

  /** Throws if the op is not a symbol. */
  static getSymbolName(symbol: Operation): string {
    const name = stringAttribute(symbol, "sym_name");
    if (name !== undefined) return name;
    throw refusal("not-a-symbol", `'${symbol.name}' is not a symbol: it has no 'sym_name'`);
  }

  /** Renames the symbol and none of its uses; see `replaceAllSymbolUses`. */
  static setSymbolName(symbol: Operation, name: string): void {
    SymbolTable.getSymbolName(symbol);
    symbol.attributes.set("sym_name", StringAttr.get(symbol.context, name));
  }

  static getVisibility(symbol: Operation): SymbolVisibility {
    SymbolTable.getSymbolName(symbol);
    return (stringAttribute(symbol, "sym_visibility") ?? "public") as SymbolVisibility;
  }

  static setVisibility(symbol: Operation, visibility: SymbolVisibility): void {
    SymbolTable.getSymbolName(symbol);
    if (!visibilities.includes(visibility)) {
      throw new RangeError(`a visibility is one of ${visibilities.join(", ")}`);
    }
    // Public is the default, which MLIR leaves unwritten.
    if (visibility === "public") symbol.attributes.delete("sym_visibility");
    else symbol.attributes.set("sym_visibility", StringAttr.get(symbol.context, visibility));
  }

  /** Changes the references inside `within`, but not those inside nested symbol tables. */
  static replaceAllSymbolUses(oldName: string, newName: string, within: Module | Operation): void {
    const op = operationOf(within);
    op.core.labReplaceSymbolUses(oldName, newName, op);
  }

  /** Visits each symbol table in `within`, itself included, the innermost first. */
  static walkSymbolTables(within: Module | Operation, visit: (table: SymbolTable) => void): void {
    expectType(visit, "function", "the callback of walkSymbolTables");
    operationOf(within).walk((op) => {
      if (op.core.labOperationIsSymbolTable(op)) visit(new SymbolTable(op));
    });
  }

  /** Takes time in proportion to the size of the table; `new Map(table)` serves many lookups. */
  get(name: string): Operation | undefined {
    return this.operation.core.labSymbolTableLookup(this.operation, name) ?? undefined;
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  /** Moves the symbol into the table and returns its name, which changes if it was taken. */
  insert(symbol: Operation): string {
    SymbolTable.getSymbolName(symbol);
    this.operation.core.labSymbolTableInsert(this.operation, symbol);
    return SymbolTable.getSymbolName(symbol);
  }

  /** Erases a symbol of this table. References to it stay, and no longer verify. */
  erase(symbol: Operation | string): void {
    const op = typeof symbol === "string" ? this.get(symbol) : symbol;
    const name = op ? SymbolTable.getSymbolName(op) : symbol;
    if (op?.parent !== this.operation)
      throw refusal(
        { code: "unknown-symbol", data: { name: String(name) } },
        `this table has no symbol '${name}'`,
      );
    op.erase();
  }

  *[Symbol.iterator](): Iterator<[string, Operation]> {
    for (const op of this.operation.regions[0]?.blocks[0] ?? []) {
      const name = stringAttribute(op, "sym_name");
      if (name !== undefined) yield [name, op];
    }
  }
}
