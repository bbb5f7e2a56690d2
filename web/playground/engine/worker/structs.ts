import { Context, Type } from "mlir-lab";
import { StructType } from "mlir-lab/dialects/llvm";
import type { Requests } from "../protocol.ts";

const mostFields = 200;

export async function describeStruct(request: Requests["struct"]) {
  const ctx = await Context.create();
  try {
    const type = Type.parse(ctx, request.type.trim());
    if (!(type instanceof StructType)) {
      throw new Error(`${type} is not a struct; try !llvm.struct<(i8, i32)>`);
    }
    const { name, packed, body } = type;
    if (!body) throw new Error("an opaque struct has no fields, and so no layout");
    if (body.length > mostFields) throw new Error(`at most ${mostFields} fields can be shown`);

    const layoutOf = (fields: readonly Type[], packed: boolean) =>
      StructType.getLiteral(ctx, fields, { packed }).layout();
    return {
      name,
      packed,
      fields: body.map((field) => ({
        type: String(field),
        alignment: layoutOf([field], false).alignment,
      })),
      unpackedLayout: layoutOf(body, false),
      packedLayout: layoutOf(body, true),
    };
  } finally {
    ctx.dispose();
  }
}
