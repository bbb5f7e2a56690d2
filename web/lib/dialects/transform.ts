export * from "../building/ods/transform.generated.ts";
