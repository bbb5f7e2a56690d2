export * from "../building/ods/complex.generated.ts";
