// What a context has for passes that are written in JavaScript.

import { expectOptions, expectType } from "../diagnostics/errors.ts";
import { Context } from "../ir/context.ts";
import { extendContexts } from "../ir/extensions.ts";
import {
  declareOptions,
  type PassOptionDeclarations,
  type PassOptionValues,
} from "./pass-options.ts";
import { checkPassName, type DefinedPass, type PassFunction } from "./passes.ts";

declare module "../ir/context.ts" {
  interface Context {
    /** @internal */
    readonly passes: Map<string, DefinedPass>;

    /** Makes a pass known by `name` in the text of every pipeline of this context. */
    registerPass<Declared extends PassOptionDeclarations = PassOptionDeclarations>(
      name: string,
      pass: PassFunction<PassOptionValues<Declared>>,
      declared?: { options?: Declared | undefined },
    ): void;
  }
}

extendContexts(
  Context,
  { passes: () => new Map() },
  {
    registerPass(name, pass, declared = {}) {
      expectType(pass, "function", "a pass");
      expectOptions(declared, ["options"], "registerPass");
      checkPassName(this, name, this.passes);
      this.passes.set(name, { run: pass, defaults: declareOptions(this, name, declared.options) });
    },
  },
);
