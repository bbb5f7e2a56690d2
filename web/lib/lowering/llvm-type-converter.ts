import { ConversionTarget } from "../conversion/target.ts";
import { type Materialization, TypeConverter } from "../conversion/type-converter.ts";
import { expectInteger, expectOptions, expectType, refusal } from "../diagnostics/errors.ts";
import type { Context } from "../ir/context.ts";
import type { Type } from "../ir/type.ts";

/** The options that upstream's passes to llvm have, under those names. */
export interface LowerToLLVMOptions {
  /** Of the integer that `index` becomes. Default: 64. */
  indexBitwidth?: number | undefined;
  /** Pass a memref of static shape as one pointer, and not as the fields of its descriptor. */
  useBarePtrCallConv?: boolean | undefined;
  /** Call `aligned_alloc`, and not `malloc`. */
  useAlignedAlloc?: boolean | undefined;
  /** Call `_mlir_memref_to_llvm_alloc` and its kin, and not the C library. */
  useGenericFunctions?: boolean | undefined;
}

/** In the order of `MlirLowerToLLVMOptions`. */
const switches = ["useBarePtrCallConv", "useAlignedAlloc", "useGenericFunctions"] as const;

const castName = "builtin.unrealized_conversion_cast";

const castOneValue: Materialization = (builder, type, operands, loc) =>
  operands.length === 1 ? builder.create(castName, { operands, results: [type], loc }) : null;

/** @internal */
export function expectFullEngine({ engineName }: Context, what: string): void {
  if (engineName === "full") return;
  throw refusal(
    "needs-full-engine",
    `${what} needs the full engine; make the context with Context.create({ engine: "full" })`,
  );
}

/** Converts builtin types as upstream's lowerings to llvm do. What you add is asked first. */
export class LLVMTypeConverter extends TypeConverter {
  /** @internal */
  readonly options: readonly number[];

  constructor(context: Context, options: LowerToLLVMOptions = {}) {
    super(context);
    expectFullEngine(context, "an LLVMTypeConverter");
    expectOptions(options, ["indexBitwidth", ...switches], "an LLVMTypeConverter");
    this.options = [
      expectInteger(options.indexBitwidth ?? 64, 1, 2 ** 24 - 1, "indexBitwidth"),
      ...switches.map((name) => Number(expectType(options[name] ?? false, "boolean", name))),
    ];
    this.addConversion((type) => this.convertAsUpstream(type));
    this.addSourceMaterialization(castOneValue);
    this.addTargetMaterialization(castOneValue);
  }

  private convertAsUpstream(type: Type): Type | undefined {
    const { core, engine } = this.context;
    const id = engine.trampoline.add(this.callback, "reader");
    try {
      return core.labLLVMConvertType(type, id, this.options)[0];
    } finally {
      engine.trampoline.remove(id);
    }
  }
}

/** A target for which the llvm dialect and unrealized casts are legal. */
export class LLVMConversionTarget extends ConversionTarget {
  constructor(context: Context) {
    super(context);
    this.addLegalDialect("llvm").addLegalOp(castName);
  }
}
