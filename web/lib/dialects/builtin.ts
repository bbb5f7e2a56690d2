export * from "../building/ods/builtin.generated.ts";
