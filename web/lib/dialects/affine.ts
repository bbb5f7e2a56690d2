import {
  type BuildOptions,
  contextOf,
  operandFrom,
  operandsFrom,
  type ValuesLike,
} from "../building/arguments.ts";
import { refineViews } from "../building/bundled-views.ts";
import type * as ods from "../building/ods/affine.generated.ts";
import { indexTypes, typesOf, withRegionShape } from "../building/regions.ts";
import { blaming, expectOptions } from "../diagnostics/errors.ts";
import { AffineMap, type AffineMapAttr } from "../ir/affine-map.ts";
import { affineMap } from "../ir/attribute-codecs.ts";
import type { Builder } from "../ir/builder.ts";
import type { Operation } from "../ir/operation.ts";
import type { ValueLike } from "../ir/value.ts";

export * from "../building/ods/affine.generated.ts";

refineViews({
  "affine.for": withRegionShape((op: ods.AffineForOp) => ["index", ...typesOf(op.inits)]),
  "affine.parallel": withRegionShape((op: ods.AffineParallelOp) =>
    indexTypes(op.steps.elements.length),
  ),
});

// Upstream defines the two DMA ops in C++ alone, so nothing is generated for them.

/** An element of a memref. */
export interface Access {
  memref: ValueLike;
  indices: ValuesLike;
  /** From the indices to the element's position. Default: the identity. */
  map?: AffineMap | string | undefined;
}

function createDma(
  b: Builder,
  op: string,
  accesses: Record<string, Access>,
  counts: Record<string, ValueLike | undefined>,
  options: BuildOptions,
): Operation {
  const context = contextOf(b, op);
  const attributes = { ...options.attributes };
  const operands = Object.entries(accesses).flatMap(([name, access]) => {
    expectOptions(access, ["memref", "indices", "map"], `'${name}' of ${op}`);
    const indices = operandsFrom(access.indices, name, op);
    const map = access.map ?? AffineMap.getIdentity(context, indices.length);
    const attribute = blaming(name, op, () => affineMap.build(context, map, []) as AffineMapAttr);
    // MLIR finds the operands by the maps' input counts, and does not check those.
    if (attribute.value.nInputs !== indices.length) {
      throw new RangeError(
        `'${name}' of ${op}: ${attribute} does not take ${indices.length} indices`,
      );
    }
    attributes[`${name}_map`] = attribute;
    return [operandFrom(access.memref, name, op), ...indices];
  });
  operands.push(...Object.entries(counts).map(([name, count]) => operandFrom(count, name, op)));
  return b.create(op, { operands, attributes, loc: options.loc });
}

export interface DmaStartOptions extends BuildOptions {
  /** Give both or neither. */
  stride?: ValueLike | undefined;
  elementsPerStride?: ValueLike | undefined;
}

/** `affine.dma_start`: starts a transfer, whose end `tag` signals. */
export function dmaStart(
  b: Builder,
  src: Access,
  dst: Access,
  tag: Access,
  numElements: ValueLike,
  options: DmaStartOptions = {},
): Operation {
  expectOptions(options, ["stride", "elementsPerStride", "attributes", "loc"], "affine.dma_start");
  const { stride, elementsPerStride } = options;
  const counts = {
    numElements,
    ...((stride ?? elementsPerStride) && { stride, elementsPerStride }),
  };
  return createDma(b, "affine.dma_start", { src, dst, tag }, counts, options);
}

/** `affine.dma_wait`: waits for the transfer that signals `tag`. */
export function dmaWait(
  b: Builder,
  tag: Access,
  numElements: ValueLike,
  options: BuildOptions = {},
): Operation {
  expectOptions(options, ["attributes", "loc"], "affine.dma_wait");
  return createDma(b, "affine.dma_wait", { tag }, { numElements }, options);
}
