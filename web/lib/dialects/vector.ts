export * from "../building/ods/vector.generated.ts";
