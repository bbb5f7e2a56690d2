#include "core/comparing/shrinking.h"

#include "mlir-c/BuiltinTypes.h"

#include <math.h>
#include <string.h>

typedef struct Shrinker {
  Sample *sample;
  Attempt (*attempt)(const Sample *, void *);
  void *userData;
  bool hasShrunk;
  bool isOutOfTime;
} Shrinker;

static bool stillFails(Shrinker *shrinker, const Sample *candidate) {
  Attempt outcome =
      shrinker->isOutOfTime ? OutOfTime : shrinker->attempt(candidate, shrinker->userData);
  shrinker->isOutOfTime = outcome == OutOfTime;
  shrinker->hasShrunk |= outcome == StillFails;
  return outcome == StillFails;
}

static void dropRow(Datum *datum, size_t dimension, bool dropsFirst) {
  size_t inner = datum->element->cells;
  for (size_t i = dimension + 1; i < datum->rank; ++i)
    inner *= datum->shape[i];
  size_t size = datum->shape[dimension]--;
  size_t kept = 0;
  for (size_t i = 0; i < datum->cells.count; ++i)
    if (i / inner % size != (dropsFirst ? 0 : size - 1))
      datum->cells.data[kept++] = datum->cells.data[i];
  datum->cells.count = kept;
}

/// How a size goes down by one: alone, with all equal sizes, or also with all equal indices.
typedef enum Company { Alone, WithSizes, WithIndices } Company;

static bool tryDroppingRow(Shrinker *shrinker, const Datum *chosen, size_t dimension,
                           Company company, bool dropsFirst) {
  int64_t size = chosen->shape[dimension];
  Sample candidate = {.isPadded = shrinker->sample->isPadded};
  FOR_EACH (argument, shrinker->sample->arguments) {
    Datum copy = datumCopy(argument);
    for (size_t i = 0; i < copy.rank; ++i)
      if (company == Alone ? argument == chosen && i == dimension
                           : copy.shape[i] == size && isDynamicSize(&copy, i))
        dropRow(&copy, i, dropsFirst);
    if (company == WithIndices && mlirTypeIsAIndex(copy.type) &&
        copy.cells.data->bits == (Bits)size)
      --copy.cells.data->bits;
    PUSH(candidate.arguments, copy);
  }
  bool isKept = stillFails(shrinker, &candidate);
  datumsClear(isKept ? &shrinker->sample->arguments : &candidate.arguments);
  if (isKept)
    *shrinker->sample = candidate;
  return isKept;
}

static bool shrinkSize(Shrinker *shrinker, size_t argument, size_t dimension) {
  const Datum *datum = &shrinker->sample->arguments.data[argument];
  if (datum->shape[dimension] == 0 || !isDynamicSize(datum, dimension))
    return false;
  for (int way = 0; way < 6 && !shrinker->isOutOfTime; ++way)
    if (tryDroppingRow(shrinker, datum, dimension, (Company)(WithIndices - (way / 2)), way % 2))
      return true;
  return false;
}

/// Tries all of a stretch at once, and then each half.
static void setToZero(Shrinker *shrinker, Cell *cells, size_t count) {
  bool isZero = true;
  for (size_t i = 0; i < count; ++i)
    isZero &= cells[i].bits == 0;
  if (isZero || shrinker->isOutOfTime)
    return;
  Cell *old = malloc(count * sizeof *old);
  memcpy(old, cells, count * sizeof *old);
  memset(cells, 0, count * sizeof *old);
  bool isKept = stillFails(shrinker, shrinker->sample);
  if (!isKept)
    memcpy(cells, old, count * sizeof *old);
  free(old);
  if (!isKept && count > 1) {
    setToZero(shrinker, cells + (count / 2), count - (count / 2));
    setToZero(shrinker, cells, count / 2);
  }
}

static bool tryBits(Shrinker *shrinker, Cell *cell, Bits bits) {
  Bits old = cell->bits;
  cell->bits = bits;
  if (bits == old || !stillFails(shrinker, shrinker->sample))
    cell->bits = old;
  return cell->bits != old;
}

static void simplifyNumber(Shrinker *shrinker, const Form *leaf, Cell *cell) {
  static const int simplest[] = {1, -1, 2, -2};
  bool isFloat = leaf->kind == FormFloat;
  for (size_t i = 0; cell->bits && i < sizeof simplest / sizeof *simplest; ++i) {
    Bits bits = isFloat ? bitsOfDouble(leaf, simplest[i]) : (Bits)simplest[i] & leaf->mask;
    if (cell->bits == bits || tryBits(shrinker, cell, bits))
      return;
  }
  if (isFloat) {
    double number = numberOf(leaf, cell->bits);
    if (isfinite(number) && fabs(number) > 2 &&
        !tryBits(shrinker, cell, bitsOfDouble(leaf, trunc(number))))
      tryBits(shrinker, cell, bitsOfDouble(leaf, trunc(number / 2)));
    return;
  }
  // It halves the distance to a number that is known not to fail.
  SignedBits harmless = 0;
  for (SignedBits middle;
       !shrinker->isOutOfTime &&
       (middle = harmless + ((signedOf(leaf, cell->bits) - harmless) / 2)) != harmless;)
    if (!tryBits(shrinker, cell, (Bits)middle & leaf->mask))
      harmless = middle;
}

void shrink(Sample *sample, Attempt (*attempt)(const Sample *, void *), void *userData) {
  Shrinker shrinker = {sample, attempt, userData, .hasShrunk = true};
  if (sample->isPadded)
    sample->isPadded = !stillFails(&shrinker, &(Sample){.arguments = sample->arguments});
  while (shrinker.hasShrunk && !shrinker.isOutOfTime) {
    shrinker.hasShrunk = false;
    for (size_t i = 0; i < sample->arguments.count; ++i)
      for (size_t dimension = 0; dimension < sample->arguments.data[i].rank;)
        dimension += !shrinkSize(&shrinker, i, dimension);
    FOR_EACH (argument, sample->arguments)
      setToZero(&shrinker, argument->cells.data, argument->cells.count);
    FOR_EACH (argument, sample->arguments)
      for (size_t i = 0; i < argument->cells.count && !shrinker.isOutOfTime; ++i)
        simplifyNumber(&shrinker, leafAt(argument->element, i % argument->element->cells),
                       &argument->cells.data[i]);
  }
}
