import { join } from "node:path";
import { run } from "mlir-lab";
import { afterAll, expect, test } from "vitest";
import { runNative, upstreamTests } from "../support/native.js";
import { Tally } from "../support/tally.js";
import { chunksOf, firstError, firstNativeError, listFiles, readUpstream } from "./chunks.js";

const tally = new Tally();
afterAll(() => {
  tally.show("Chunks of upstream's IRDL tests:");
  tally.expectAtLeast({ equal: 38, "refused by both": 71 });
});

test.each(listFiles("Dialect/IRDL", /\.mlir$/))("%s equals mlir-opt", async (file) => {
  const definitions = /--irdl-file=%S\/(\S+)/.exec(readUpstream(file))?.[1];
  const path = definitions && `Dialect/IRDL/${definitions}`;
  const flags = path ? [`--irdl-file=${join(upstreamTests, path)}`] : [];
  for (const [index, ir] of chunksOf(file).entries()) {
    const native = runNative("mlir-opt", flags, ir);
    const dialects = path ? [readUpstream(path)] : [];
    const result = await run({ ir, dialects, pipeline: "builtin.module()" });
    if (native.ok) {
      expect.soft(`${result.output}\n`, `chunk ${index}`).toBe(native.stdout);
    } else {
      expect.soft(result.status).toBe("error");
      expect.soft(firstError(result.diagnostics)).toBe(firstNativeError(native.stderr));
    }
    tally.count(native.ok ? "equal" : "refused by both with the same error");
  }
});
