export * from "../building/ods/bufferization.generated.ts";
