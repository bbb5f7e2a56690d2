// What a context has for dialects and interface models of the user's own.

import "../building/context-members.ts";
import { Context } from "../ir/context.ts";
import type { DynamicAttr, DynamicType } from "../ir/dynamic.ts";
import { contextHooks, extendContexts } from "../ir/extensions.ts";
import { Module, type ParseOptions } from "../ir/module.ts";
import { readTableGen, type TableGenOptions } from "../tablegen/reader.ts";
import type { DialectRegistry } from "./dialect-registry.ts";
import { IRDLDialects } from "./irdl-dialects.ts";
import { OwnDialects } from "./own-dialects.ts";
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
    /** @internal */
    readonly ownDialects: OwnDialects;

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

    /** Loads the dialects of a `.td` file, or adds to those that other files have defined. */
    loadODS(text: string, options?: TableGenOptions): void;
  }
}

extendContexts(
  Context,
  {
    registrations: (context) => new Registrations(context),
    irdl: (context) => new IRDLDialects(context),
    ownDialects: (context) => new OwnDialects(context),
  },
  {
    appendDialectRegistry(registry) {
      this.registrations.append(registry);
    },
    loadIRDL(definitions, options = {}) {
      if (definitions instanceof Module) this.irdl.loadModule(definitions);
      else this.irdl.loadText(definitions, options);
      this.ownDialects.settle();
    },
    loadODS(text, options = {}) {
      this.ownDialects.load(readTableGen(this.engine, text, options, "dialect"), {
        mustDefine: true,
      });
      this.ownDialects.settle();
    },
  },
);

contextHooks.options.registry = (context, { registry }) => {
  if (registry !== undefined) context.appendDialectRegistry(registry);
};
contextHooks.beforeParsing = ({ irdl, ownDialects }, source) => {
  irdl.loadEmbedded(source);
  ownDialects.beforeParsing();
};
contextHooks.outlineDialects = ({ ownDialects }, spare) =>
  ownDialects.definer.outlines.defineIn(spare);
contextHooks.declaredTrait = (op, name) => op.context.ownDialects.hasTrait(op, name);
contextHooks.dynamicTypeClass = ({ irdl, ownDialects }, name) =>
  (ownDialects.definer.kindViews.get(`!${name}`) as typeof DynamicType) ??
  irdl.views.typeClass(name);
contextHooks.dynamicAttributeClass = ({ irdl, ownDialects }, name) =>
  (ownDialects.definer.kindViews.get(`#${name}`) as typeof DynamicAttr) ??
  irdl.views.attributeClass(name);
