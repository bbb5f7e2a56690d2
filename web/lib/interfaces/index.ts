export type { OpPassManager, PassOptions } from "../ir/pass-manager.ts";
export { DialectRegistry } from "./dialect-registry.ts";
export {
  type BoundModel,
  defineInterface,
  type Interface,
  type InterfaceModel,
  type SubjectKind,
} from "./interface.ts";
export type { IRDump, IRPrintingOptions } from "./ir-printing.ts";
export * from "./mlir-interfaces.ts";
export type { PassFunction, RunningPass } from "./passes.ts";
