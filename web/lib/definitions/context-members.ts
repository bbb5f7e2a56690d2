// What a context has for dialects and interface models of the user's own.

import "../building/context-members.ts";
import { Context } from "../ir/context.ts";
import { contextHooks, extendContexts } from "../ir/extensions.ts";
import { Module, type ParseOptions } from "../ir/module.ts";
import type { DialectRegistry } from "./dialect-registry.ts";
import { IRDLDialects } from "./irdl-dialects.ts";
import { Registrations } from "./registrations.ts";

declare module "../ir/context.ts" {
  interface ContextOptions {
    /** Dialects to load on first use, and interface models to attach when their dialects load. */
    registry?: DialectRegistry | undefined;
  }

  interface Context {
    /** @internal */
    readonly registrations: Registrations;
    /** @internal */
    readonly irdl: IRDLDialects;

    /**
     * Takes over what the registry holds now. What this context has been given before is ignored,
     * so a registry that has grown can be appended again.
     */
    appendDialectRegistry(registry: DialectRegistry): void;

    /**
     * Loads every `irdl.dialect` in the text or module, which may hold a program too. If that
     * fails, none of them is loaded.
     */
    loadIRDL(definitions: string | Module, options?: ParseOptions): void;
  }
}

extendContexts(
  Context,
  {
    registrations: (context) => new Registrations(context),
    irdl: (context) => new IRDLDialects(context),
  },
  {
    appendDialectRegistry(registry) {
      this.registrations.append(registry);
    },
    loadIRDL(definitions, options = {}) {
      if (definitions instanceof Module) this.irdl.loadModule(definitions);
      else this.irdl.loadText(definitions, options);
    },
  },
);

contextHooks.options.registry = (context, { registry }) => {
  if (registry !== undefined) context.appendDialectRegistry(registry);
};
contextHooks.beforeParsing = ({ irdl }, source) => irdl.loadEmbedded(source);
contextHooks.dynamicTypeClass = ({ irdl }, name) => irdl.views.typeClass(name);
contextHooks.dynamicAttributeClass = ({ irdl }, name) => irdl.views.attributeClass(name);
