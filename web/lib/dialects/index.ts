export * from "../building/ods/index.generated.ts";
