export type {
  DeclaredEntry,
  DeclaredOpEntry,
  DeclaredPart,
  DialectReference,
  MissingHook,
} from "./dialect-reference.ts";
export { DialectRegistry } from "./dialect-registry.ts";
export type { AsmParser, OpAsmParser, Parsed, RegionArgument } from "./hooks/parser.ts";
export type { AsmPrinter, OpAsmPrinter, PrintRegionOptions } from "./hooks/printer.ts";
export type {
  AttrHooks,
  Canonicalization,
  CustomDirective,
  DeclaredOp,
  DialectHooks,
  Evaluation,
  FoldResult,
  InlinerHooks,
  Lowering,
  OpHooks,
  ParsedOp,
  RuntimeValue,
  TypeHooks,
  Verdict,
} from "./hooks/types.ts";
export {
  type BoundModel,
  defineInterface,
  type Interface,
  type InterfaceModel,
  type SubjectKind,
} from "./interface.ts";
export * from "./mlir-interfaces.ts";
