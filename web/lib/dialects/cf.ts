export * from "../building/ods/cf.generated.ts";
