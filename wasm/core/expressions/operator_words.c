// Numbers, strings and lists.

#include "core/expressions/vocabulary.h"

static double realOf(Datum number) {
  return number.kind == DatumFloat ? number.real : (double)number.integer;
}

static uint64_t bitsOf(Datum integer) { return (uint64_t)integer.integer; }

WORD(equal, integerDatum(dataAreEqual(in[0], in[1])))
WORD(negate, integerDatum(!isTrue(in[0])))
WORD(lessInteger, integerDatum(in[0].integer < in[1].integer))
WORD(lessReal, integerDatum(realOf(in[0]) < realOf(in[1])))
WORD(atMostInteger, integerDatum(in[0].integer <= in[1].integer))
WORD(atMostReal, integerDatum(realOf(in[0]) <= realOf(in[1])))
WORD(add, integerDatum((int64_t)(bitsOf(in[0]) + bitsOf(in[1]))))
WORD(subtract, integerDatum((int64_t)(bitsOf(in[0]) - bitsOf(in[1]))))
WORD(multiply, integerDatum((int64_t)(bitsOf(in[0]) * bitsOf(in[1]))))
WORD(subtractReal, (Datum){.kind = DatumFloat, .real = realOf(in[0]) - realOf(in[1])})
WORD(divide, in[1].integer > 0 ? integerDatum(in[0].integer / in[1].integer) : UNKNOWN_DATUM)
WORD(remainderOf, in[1].integer > 0 ? integerDatum(in[0].integer % in[1].integer) : UNKNOWN_DATUM)
WORD(bitAnd, integerDatum((int64_t)(bitsOf(in[0]) & bitsOf(in[1]))))
WORD(bitOr, integerDatum((int64_t)(bitsOf(in[0]) | bitsOf(in[1]))))
WORD(bitNot, integerDatum((int64_t)~bitsOf(in[0])))
WORD(zeroExtend, in[0].width % 64 == 0
                     ? integerDatum(in[0].integer)
                     : integerDatum((int64_t)(bitsOf(in[0]) & ((1ULL << in[0].width) - 1))))

WORD(sizeOfList, integerDatum((int64_t)in[0].list.count))
WORD(sizeOfString, integerDatum((int64_t)in[0].string.length))
WORD(itself, in[0])
WORD(elementAt, bitsOf(in[1]) < in[0].list.count ? in[0].list.data[in[1].integer] : NULL_DATUM)

static Datum dropBack(const Datum *in) {
  Datum shorter = in[0];
  shorter.list.count -= shorter.list.count > 0;
  return shorter;
}

static Datum contains(const Datum *in) {
  FOR_EACH (element, in[0].list)
    if (dataAreEqual(*element, in[1]))
      return integerDatum(true);
  return integerDatum(false);
}

static Datum holdsForNeighbours(Datum list, bool (*holds)(Datum, Datum)) {
  for (size_t i = 1; i < list.list.count; ++i)
    if (!holds(list.list.data[i - 1], list.list.data[i]))
      return integerDatum(false);
  return integerDatum(true);
}

static bool isInOrder(Datum first, Datum second) {
  if (first.kind == DatumInteger && second.kind == DatumInteger)
    return first.integer <= second.integer;
  return first.kind == DatumFloat && second.kind == DatumFloat && first.real <= second.real;
}

static bool differ(Datum first, Datum second) { return !dataAreEqual(first, second); }

WORD(allEqual, holdsForNeighbours(in[0], dataAreEqual))
WORD(isSorted, holdsForNeighbours(in[0], isInOrder))
WORD(neighboursDiffer, holdsForNeighbours(in[0], differ))

const Word operatorWords[] = {
    CALL("==", "??", equal),
    CALL("!", "?", negate),
    CALL("<", "ii", lessInteger),
    CALL("<", "nn", lessReal),
    CALL("<=", "ii", atMostInteger),
    CALL("<=", "nn", atMostReal),
    CALL("+", "ii", add),
    CALL("-", "ii", subtract),
    CALL("-", "nn", subtractReal),
    CALL("*", "ii", multiply),
    CALL("/", "ii", divide),
    CALL("%", "ii", remainderOf),
    CALL("&", "ii", bitAnd),
    CALL("|", "ii", bitOr),
    CALL("~", "i", bitNot),
    CALL("getZExtValue", "i", zeroExtend),
    CALL("size", "L", sizeOfList),
    CALL("size", "s", sizeOfString),
    CALL("asArrayRef", "L", itself),
    CALL("[]", "Li", elementAt),
    CALL("drop_back", "L", dropBack),
    CALL("is_contained", "L?", contains),
    CALL("all_equal", "L", allEqual),
    CALL("is_sorted", "L", isSorted),
    CALL("labNeighboursDiffer", "L", neighboursDiffer),
    {0},
};
