// A conversion target: upstream's, which judges, and the rules behind it, which say why.

#ifndef MLIR_LAB_CORE_CONVERSION_TARGET_H
#define MLIR_LAB_CORE_CONVERSION_TARGET_H

#include "capi/Conversion.h"
#include "core/boundary/exports.h"
#include "core/support/arena.h"
#include "core/support/map.h"

/// web/lib/conversion/target.ts has the first four in the same order.
typedef enum RuleAction {
  RuleLegal,
  RuleIllegal,
  RuleDynamic,
  RuleRecursive,
  RuleByTypes
} RuleAction;

typedef struct Rule {
  MlirRuleScope scope;
  MlirIdentifier name;
  RuleAction action;
  CallbackId callback;
  MlirTypeConverter converter;
  /// Of a rule in one of upstream's passes only the action is known.
  bool isOfPass;
} Rule;

struct Target {
  MlirConversionTarget upstream;
  VECTOR(Rule *) rules;
  /// For each op name that was asked about, the address of its rule, or 1.
  Map ruleOfName;
  VECTOR(MlirTypeConverter) converters;
  Arena arena;
};

/// Returns the rule that decides about ops of this name, or null.
const Rule *findRule(Target *target, MlirIdentifier opName);

typedef struct Verdict {
  MlirLegality legality;
  const Rule *rule;
  /// If a type makes the op illegal: that, how many types it becomes or -1, and which if one.
  MlirType type;
  int numConverted;
  MlirType converted;
} Verdict;

/// For an op that upstream has just found not to be legal.
Verdict verdictOnRefused(Target *target, MlirOperation op);

/// Appends the reason, as in "its dialect 'toy' is marked illegal".
void describeVerdict(Text *text, const Verdict *verdict);

/// Appends the members "legality" and "reason" of a JSON object.
void appendVerdict(Text *json, const Verdict *verdict);

#endif
