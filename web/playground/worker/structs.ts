import { Context, Type } from "mlir-lab";
import { StructType } from "mlir-lab/dialects/llvm";
import type { Requests } from "../protocol/messages.ts";
import { mlirDefaults } from "../protocol/targets.ts";
import { structInC } from "./struct-in-c.ts";

const mostFields = 200;
const example = "try !llvm.struct<(i8, i32)>";

export async function describeStruct(request: Requests["struct"]) {
  const text = request.type.trim();
  if (text === "") throw new Error(`there is no type yet; ${example}`);
  const ctx = await Context.create();
  try {
    const type = Type.parse(ctx, text);
    if (!(type instanceof StructType)) throw new Error(`${type} is not a struct; ${example}`);
    const { name, packed, body } = type;
    if (!body) throw new Error("an opaque struct has no fields, and so no layout");
    if (body.length > mostFields) throw new Error(`at most ${mostFields} fields can be shown`);

    const options = request.target === mlirDefaults ? {} : { target: request.target };
    // It goes first, so that an error is about the user's type and not one of those made from it.
    const layout = type.layout(options);
    const layoutOf = (fields: readonly Type[], packed: boolean) =>
      StructType.getLiteral(ctx, fields, { packed }).layout(options);
    return {
      request,
      name,
      packed,
      fields: body.map((field) => ({
        type: String(field),
        alignment: layoutOf([field], false).alignment,
      })),
      unpackedLayout: packed ? layoutOf(body, false) : layout,
      packedLayout: packed ? layout : layoutOf(body, true),
      c: structInC(type, request.target),
    };
  } finally {
    ctx.dispose();
  }
}
