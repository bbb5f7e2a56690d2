export { DialectRegistry } from "./dialect-registry.ts";
export {
  type BoundModel,
  defineInterface,
  type Interface,
  type InterfaceModel,
  type SubjectKind,
} from "./interface.ts";
export * from "./mlir-interfaces.ts";
