// `printf`. Each conversion is checked against its argument, and then left to the engine's own.

#include "core/machine/foreign.h"

#include "core/machine/access.h"

#include <math.h>

typedef struct Printing {
  Machine *machine;
  const ForeignCall *call;
  size_t nextArgument;
  /// The conversion that is being read starts here.
  const char *start;
  const char *at;
} Printing;

static MlirStringRef conversionOf(const Printing *printing) {
  return mlirStringRefCreate(printing->start, printing->at - printing->start);
}

/// Returns null if the run has ended.
static const Cell *takeArgument(Printing *printing, bool isFloat) {
  Machine *machine = printing->machine;
  size_t index = printing->nextArgument++;
  if (index >= printing->call->count) {
    endRun(machine, EndedUndefined, CODE("undefined-behaviour"), "printf has no argument for '%S'",
           conversionOf(printing));
    return NULL;
  }
  const Form *leaf = printing->call->leaves[index];
  if (isFloat != (leaf->kind == FormFloat) || (isFloat && leaf->width != 64) || leaf->width > 64) {
    endRun(machine, EndedUndefined, CODE("undefined-behaviour"),
           "printf is given %T for '%S', which takes %s", leaf->type, conversionOf(printing),
           isFloat ? "an f64" : "an integer or a pointer");
    return NULL;
  }
  const Cell *cell = &printing->call->arguments[index];
  return allowPrinting(machine, cell) ? cell : NULL;
}

/// A width or a precision, which goes no further than what may be printed in all.
static int readAmount(Printing *printing) {
  long amount = 0;
  if (*printing->at == '*') {
    ++printing->at;
    const Cell *given = takeArgument(printing, false);
    amount = given ? (int32_t)given->low : 0;
  } else if (*printing->at >= '0' && *printing->at <= '9') {
    amount = strtol(printing->at, (char **)&printing->at, 10);
  }
  return amount > MOST_PRINTED_BYTES    ? MOST_PRINTED_BYTES
         : amount < -MOST_PRINTED_BYTES ? -MOST_PRINTED_BYTES
                                        : (int)amount;
}

static MlirStringRef readLetters(Printing *printing, const char *letters) {
  MlirStringRef read = mlirStringRefCreate(printing->at, strspn(printing->at, letters));
  printing->at += read.length;
  return read;
}

static void printConversion(Printing *printing) {
  Machine *machine = printing->machine;
  MlirStringRef flags = readLetters(printing, "-+ #0");
  int width = readAmount(printing);
  int precision = *printing->at == '.' ? (++printing->at, readAmount(printing)) : -1;
  MlirStringRef length = readLetters(printing, "hljzt");
  char letter = *printing->at;
  printing->at += letter != '\0';
  if (letter == '%') {
    printText(machine, &machine->printed, stringRef("%"));
    return;
  }
  if (!letter || !strchr("diuoxXcspfFeEgGaA", letter)) {
    endRun(machine, EndedUnsupported, CODE("cannot-run"),
           "printf's conversion '%S' is not supported", conversionOf(printing));
    return;
  }
  bool isFloat = strchr("fFeEgGaA", letter);
  const Cell *argument = takeArgument(printing, isFloat);
  if (!argument)
    return;

  Text format = {0};
  Text string = {0};
  bool isInteger = !isFloat && !strchr("csp", letter);
  textFormat(&format, "%%%S%s*.*%s", flags, letter == 'p' ? "#" : "",
             isInteger || letter == 'p' ? "ll" : "");
  PUSH(format, letter == 'p' ? 'x' : letter);
  PUSH(format, '\0');
  unsigned unused = stringIs(length, "hh")  ? 56
                    : stringIs(length, "h") ? 48
                    : length.length         ? 0
                                            : 32;
  uint64_t word = argument->low;
  if (isFloat) {
    double number = numberOf(printing->call->leaves[printing->nextArgument - 1], word);
    printFormatted(machine, &machine->printed, format.data, width, precision,
                   isnan(number) && machine->isCompared ? NAN : number);
  } else if (letter == 's') {
    loadString(machine, word, precision < 0 ? UINT64_MAX : (uint64_t)precision, &string);
    PUSH(string, '\0');
    printFormatted(machine, &machine->printed, format.data, width, precision, string.data);
  } else if (letter == 'c') {
    printFormatted(machine, &machine->printed, format.data, width, precision, (int)word);
  } else if (letter == 'p' && (word == 0 || machine->isCompared)) {
    printFormatted(machine, &machine->printed, "%*s", width, word ? "(address)" : "(nil)");
  } else {
    if (isInteger)
      word = strchr("di", letter) ? (uint64_t)((int64_t)(word << unused) >> unused)
                                  : word << unused >> unused;
    printFormatted(machine, &machine->printed, format.data, width, precision, word);
  }
  free(format.data);
  free(string.data);
}

void runPrintf(Machine *machine, const ForeignCall *call) {
  size_t before = machine->printed.count;
  Text format = {0};
  loadString(machine, call->arguments->low, UINT64_MAX, &format);
  PUSH(format, '\0');
  Printing printing = {machine, call, 1, NULL, format.data};
  while (*printing.at && !hasEnded(machine)) {
    size_t plain = strcspn(printing.at, "%");
    printText(machine, &machine->printed, mlirStringRefCreate(printing.at, plain));
    printing.start = printing.at += plain;
    if (*printing.at) {
      ++printing.at;
      printConversion(&printing);
    }
  }
  call->results->low = machine->printed.count - before;
  free(format.data);
}
