import { PDLModule } from "mlir-lab";
import { testContext } from "../support/contexts.js";
import { includesFrom, readUpstream } from "./support.js";
import { addToyHooks } from "./toy-hooks.js";

/** A context with the Toy dialect of one chapter, from upstream's unchanged files. */
export async function toy(chapter, options) {
  const { ctx, warnings } = await testContext(options);
  const folder = `examples/toy/Ch${chapter}`;
  const includes = includesFrom(`${folder}/include`);
  ctx.loadODS(readUpstream(`${folder}/include/toy/Ops.td`), { includes });
  const combine = () => readUpstream(`${folder}/mlir/ToyCombine.td`);
  addToyHooks(ctx, chapter, chapter > 2 && PDLModule.parseDRR(ctx, combine(), { includes }));
  return { ctx, warnings };
}
