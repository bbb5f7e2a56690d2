// What a context has for passes that are written in JavaScript.

import { expectType } from "../diagnostics/errors.ts";
import { Context } from "../ir/context.ts";
import { extendContexts } from "../ir/extensions.ts";
import { checkPassName, type PassFunction } from "./passes.ts";

declare module "../ir/context.ts" {
  interface Context {
    /** @internal */
    readonly passes: Map<string, PassFunction>;

    /** Makes a pass known by `name` in the text of every pipeline of this context. */
    registerPass(name: string, pass: PassFunction): void;
  }
}

extendContexts(
  Context,
  { passes: () => new Map() },
  {
    registerPass(name, pass) {
      expectType(pass, "function", "a pass");
      this.passes.set(checkPassName(this, name, this.passes), pass);
    },
  },
);
