import { expect, test } from "./support/playground.js";

test("a later spelling is read, and a wrong one gets the op's syntax", async ({ playground }) => {
  const converting = (types) => `func.func @f(%m: memref<4xf32>) -> tensor<4xf32> {
  %t = bufferization.to_tensor %m ${types}
  return %t : tensor<4xf32>
}`;
  await playground.open();
  await playground.write("Input", converting(": memref<4xf32> to tensor<4xf32>"));
  await expect(playground.output).toContainText(/to_tensor %arg0 : memref<4xf32>\s*return/);
  await playground.write("Input", converting("-> tensor<4xf32>"));
  await expect(playground.problems).toContainText("this is MLIR 19");
  await expect(playground.problems).toContainText("(restrict)? (writable)? : type(%memref)");
});
