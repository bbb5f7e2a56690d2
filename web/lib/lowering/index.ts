// The entry point "mlir-lab/lowering". A job whose script imports it gets the full engine.

export {
  LLVMConversionTarget,
  LLVMTypeConverter,
  type LowerToLLVMOptions,
} from "./llvm-type-converter.ts";
export * from "./populations.ts";
