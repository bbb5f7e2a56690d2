import { Builder, Module } from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";
import * as func from "mlir-lab/dialects/func";
import * as linalg from "mlir-lab/dialects/linalg";
import * as tensor from "mlir-lab/dialects/tensor";

export default function ({ ctx }) {
  const module = Module.create(ctx);
  const inputs = ["tensor<4x8xf32>", "tensor<8x2xf32>"];
  func.fromFunction(
    Builder.atEnd(module.body),
    "product",
    inputs,
    (b, lhs, rhs) => {
      const zero = arith.constant(b, "f32", 0);
      const out = linalg.fill(b, [zero], [tensor.empty(b, [4, 2], "f32")]);
      return linalg.matmul(b, [lhs, rhs], [out]);
    },
  );
  module.operation.verify();
  console.log(module);
}
