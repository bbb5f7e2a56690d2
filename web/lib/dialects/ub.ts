export * from "../building/ods/ub.generated.ts";
