import { expectOptions } from "../diagnostics/errors.ts";
import type { SourceText } from "../diagnostics/source-text.ts";
import type { Context } from "../ir/context.ts";
import type { Module, ParseOptions } from "../ir/module.ts";
import { IRDLViews } from "./irdl-views.ts";

/** The dialects that one context has from IRDL. */
export class IRDLDialects {
  readonly views: IRDLViews;
  private readonly texts = new Set<string>();

  constructor(private readonly context: Context) {
    this.views = new IRDLViews(context);
  }

  loadModule(module: Module): void {
    this.context.core.labLoadIRDL(module.operation);
    this.views.addNewDefinitions();
  }

  /** Returns whether the text holds other ops too. */
  loadText(text: string, options: ParseOptions, onFirstUse = false): boolean {
    expectOptions(options, ["fileName"], "parsing");
    const { core, engine } = this.context;
    const source = engine.sources.add(text, options.fileName, "dialect");
    let isNeededLater = false;
    try {
      const hasOtherOps = core.labLoadIRDLText(source.text, source.name, onFirstUse);
      isNeededLater = onFirstUse;
      this.texts.add(text);
      this.views.addNewDefinitions();
      return hasOtherOps;
    } finally {
      if (!isNeededLater) engine.sources.remove(source);
    }
  }

  /** Checks a text that the context has not been given before, and loads it on first use. */
  register(text: string, options: ParseOptions): void {
    if (!this.texts.has(text)) this.loadText(text, options, true);
  }

  /** Loads the dialects in a program's own text, if it or `companions` uses one of them. */
  loadEmbedded({ text, name }: SourceText, companions = ""): void {
    if (!text.includes("irdl.dialect")) return;
    this.context.core.labLoadEmbeddedIRDL(text, name, companions);
    this.views.addNewDefinitions();
  }
}
