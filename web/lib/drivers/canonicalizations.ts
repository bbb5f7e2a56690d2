// The patterns that the `canonicalize` hooks of the user's dialects give to the canonicalizer.

import type { OpHooks } from "../definitions/hooks/types.ts";
import type { OwnDialect } from "../definitions/ods/own-dialect.ts";
import { describeValue, refusal } from "../diagnostics/errors.ts";
import type { Context } from "../ir/context.ts";
import type { PatternFunction } from "../patterns/callbacks.ts";
import { FrozenRewritePatternSet, RewritePatternSet } from "../patterns/pattern-set.ts";
import { PDLModule } from "../patterns/pdl-module.ts";

function hooksOf({
  name,
  hooks,
  ops,
}: OwnDialect): [root: string | null, owner: string, given: unknown][] {
  const listOf = (given: OpHooks["canonicalize"]) => [given ?? []].flat();
  return [
    ...listOf(hooks.canonicalize).map((one): [null, string, unknown] => [null, name, one]),
    ...[...ops].flatMap(([op, { hooks }]) =>
      listOf((hooks as OpHooks).canonicalize).map((one): [string, string, unknown] => [
        op,
        op,
        one,
      ]),
    ),
  ];
}

/** @internal */
export function isCanonicalization(context: Context, patterns: object): boolean {
  return [...context.ownDialects.all.values()]
    .flatMap(hooksOf)
    .some(([, , one]) => one === patterns);
}

function freeze(context: Context, dialect: OwnDialect): FrozenRewritePatternSet {
  const set = new RewritePatternSet(context);
  for (const [root, owner, one] of hooksOf(dialect)) {
    if (one instanceof PDLModule) set.addPDL(one);
    else if (one instanceof RewritePatternSet) set.addAll(one);
    else if (typeof one === "function") {
      const name = one.name && one.name !== "canonicalize" ? one.name : `canonicalize ${owner}`;
      set.add(root, one as PatternFunction, { name });
    } else {
      throw refusal(
        "invalid-hook",
        `canonicalize of '${owner}' must be a function, a PDLModule or a RewritePatternSet, not ${describeValue(one)}`,
      );
    }
  }
  return set.freeze();
}

/** They are frozen for each run, as a module or a set may have grown since the last. */
export function withCanonicalizations<T>(context: Context, work: () => T): T {
  const frozen = new Map<OwnDialect, FrozenRewritePatternSet>();
  try {
    for (const dialect of context.ownDialects.all.values()) {
      if (dialect.frozenCanonicalizations !== 0 || hooksOf(dialect).length === 0) continue;
      const set = freeze(context, dialect);
      frozen.set(dialect, set);
      dialect.frozenCanonicalizations = FrozenRewritePatternSet.addressOf(set, context);
    }
    return work();
  } finally {
    for (const [dialect, set] of frozen) {
      dialect.frozenCanonicalizations = 0;
      set.dispose();
    }
  }
}
