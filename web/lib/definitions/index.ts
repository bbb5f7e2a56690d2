export type { IRDump, IRPrintingOptions } from "../drivers/ir-printing.ts";
export type { OpPassManager, PassOptions } from "../drivers/pass-manager.ts";
export type { PassFunction, RunningPass } from "../drivers/passes.ts";
export { DialectRegistry } from "./dialect-registry.ts";
export {
  type BoundModel,
  defineInterface,
  type Interface,
  type InterfaceModel,
  type SubjectKind,
} from "./interface.ts";
export * from "./mlir-interfaces.ts";
