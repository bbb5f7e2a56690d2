export * from "../building/ods/math.generated.ts";
