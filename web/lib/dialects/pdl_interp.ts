export * from "../building/ods/pdl_interp.generated.ts";
