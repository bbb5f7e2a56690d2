// Which engine has which of upstream's names. scripts/ops/pass-facts.ts generates the lists.

#ifndef MLIR_LAB_CORE_SYNTAX_ENGINE_FACTS_H
#define MLIR_LAB_CORE_SYNTAX_ENGINE_FACTS_H

/// Separated by spaces. Those of the full engine are what it adds to the small one.
extern const char smallEnginePasses[];
extern const char fullEnginePasses[];
extern const char fullEngineDialects[];
extern const char passesOfOtherDialects[];

/// Pairs of lines: a pass, and what it does that mlir-lab cannot.
extern const char passesLeftOut[];

#define HOW_TO_GET_THE_FULL_ENGINE \
  "ask for it with the option engine: \"full\" of Context.create or of a job (--engine full)"

#endif
