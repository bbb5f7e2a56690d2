#include "core/data/literals.h"

#include "capi/Builtin.h"
#include "capi/LLVM.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "mlir-c/BuiltinTypes.h"

#include <ctype.h>

typedef struct Reader {
  /// The text ends with a NUL.
  const char *at;
  bool wraps;
  Datum *datum;
  Text *problem;
} Reader;

#define REFUSE(reader, ...) (textFormat((reader)->problem, __VA_ARGS__), false)

static const char spaces[] = " \t\r\n";

static char peek(Reader *reader) {
  reader->at += strspn(reader->at, spaces);
  return *reader->at;
}

static bool take(Reader *reader, const char *word) {
  peek(reader);
  bool isThere = strncmp(reader->at, word, strlen(word)) == 0;
  reader->at += isThere ? strlen(word) : 0;
  return isThere;
}

static MlirStringRef nextWord(Reader *reader) {
  peek(reader);
  return mlirStringRefCreate(reader->at, strcspn(reader->at, " \t\r\n,[]()<>"));
}

static bool refuseHere(Reader *reader, const char *wanted) {
  enum { LONGEST_WORD = 40 };
  MlirStringRef word = nextWord(reader);
  if (!*reader->at)
    return REFUSE(reader, "it ends where %s should follow", wanted);
  word.length = word.length == 0 ? 1 : word.length > LONGEST_WORD ? LONGEST_WORD : word.length;
  return REFUSE(reader, "it has '%S' where %s should be", word, wanted);
}

static bool readDigits(MlirStringRef digits, unsigned base, Bits *number, bool *overflows) {
  unsigned __int128 sum = 0;
  for (size_t i = 0; i < digits.length; ++i) {
    int letter = tolower((unsigned char)digits.data[i]);
    if (!(base == 16 ? isxdigit(letter) : isdigit(letter)))
      return false;
    *overflows |= __builtin_mul_overflow(sum, base, &sum);
    *overflows |= __builtin_add_overflow(sum, letter - (isdigit(letter) ? '0' : 'a' - 10), &sum);
  }
  *number = sum;
  return digits.length > 0;
}

static bool readInteger(Reader *reader, const Form *leaf, MlirStringRef word, Bits *bits) {
  bool isNegative = stringStartsWith(word, "-");
  MlirStringRef digits = mlirStringRefCreate(word.data + isNegative, word.length - isNegative);
  bool isHex = stringStartsWith(digits, "0x");
  if (isHex)
    digits = mlirStringRefCreate(digits.data + 2, digits.length - 2);
  bool overflows = false;
  if (!readDigits(digits, isHex ? 16 : 10, bits, &overflows))
    return refuseHere(reader, leaf->width == 1 ? "true or false" : "an integer");
  if (!reader->wraps && (overflows || *bits > (isNegative ? (leaf->mask >> 1U) + 1 : leaf->mask)))
    return REFUSE(reader, "%S does not fit %T", word, leaf->type);
  *bits = (isNegative ? -*bits : *bits) & leaf->mask;
  return true;
}

static bool readLeaf(Reader *reader, const Form *leaf) {
  MlirStringRef word = nextWord(reader);
  Cell cell = {0};
  if (stringIs(word, "poison") || stringIs(word, "undef")) {
    cell.flaw = stringIs(word, "poison") ? FlawPoison : FlawUninitialised;
  } else if (leaf->kind == FormFloat && !stringStartsWith(word, "0x")) {
    char *end = NULL;
    cell.bits = bitsOfDouble(leaf, strtod(word.data, &end));
    if (word.length == 0 || end != word.data + word.length)
      return refuseHere(reader, "a number");
  } else if (leaf->kind == FormPointer && !reader->wraps) {
    if (!stringIs(word, "null") && !stringIs(word, "0x0"))
      return refuseHere(reader, "null, or a buffer with its type, such as dense<[1, 2]> : "
                                "memref<2xi32>,");
  } else if (leaf->width == 1 && (stringIs(word, "true") || stringIs(word, "false"))) {
    cell.bits = stringIs(word, "true");
  } else if (!readInteger(reader, leaf, word, &cell.bits)) {
    return false;
  }
  reader->at += word.length;
  PUSH(reader->datum->cells, cell);
  return true;
}

static bool takeOpening(Reader *reader) { return take(reader, "[") || take(reader, "("); }
static bool takeClosing(Reader *reader) { return take(reader, "]") || take(reader, ")"); }

/// Repeats the cells from `start` on, until there are `count` of them.
static void splat(Cells *cells, size_t start, size_t count) {
  for (size_t i = start; cells->count < start + count; ++i) {
    Cell cell = cells->data[i];
    PUSH(*cells, cell);
  }
  cells->count = start + count;
}

static bool readValue(Reader *reader, const Form *form) {
  if (isLeaf(form))
    return readLeaf(reader, form);
  if (!takeOpening(reader)) {
    if (!mlirTypeIsAVector(form->type))
      return refuseHere(reader, mlirTypeIsAComplex(form->type) ? "'('" : "'['");
    if (!readLeaf(reader, leafAt(form, 0)))
      return false;
    splat(&reader->datum->cells, reader->datum->cells.count - 1, form->cells);
    return true;
  }
  for (uint64_t i = 0; form->cells > 0 && i < form->count; ++i) {
    if (i > 0 && !take(reader, ","))
      return REFUSE(reader, "%T has %D parts, not %D", form->type, form->count, i);
    if (!readValue(reader, partAt(form, i).form))
      return false;
  }
  return takeClosing(reader) ||
         (peek(reader) == ',' ? REFUSE(reader, "%T has only %D parts", form->type, form->count)
                              : refuseHere(reader, "']'"));
}

static bool readRows(Reader *reader, size_t dimension) {
  Datum *datum = reader->datum;
  if (dimension == datum->rank)
    return datum->cells.count < MOST_CELLS_OF_DATUM
               ? readValue(reader, datum->element)
               : REFUSE(reader, "it has more than %d numbers", MOST_CELLS_OF_DATUM);
  if (!take(reader, "["))
    return refuseHere(reader, "'['");
  int64_t count = 0;
  for (; !take(reader, "]"); ++count) {
    if (count > 0 && !take(reader, ","))
      return refuseHere(reader, "',' or ']'");
    if (!readRows(reader, dimension + 1))
      return false;
  }
  int64_t *size = &datum->shape[dimension];
  if (*size >= 0 && *size != count)
    return REFUSE(reader, "dimension %d has the size %D, but a row of it has %D", (int)dimension,
                  *size, count);
  *size = count;
  return true;
}

/// The brackets that open before the first element. Those of the element itself do not count.
static int depthOfRows(Reader reader) {
  int depth = 0;
  while (takeOpening(&reader))
    ++depth;
  if (peek(&reader) == ']')
    return depth;
  for (const Form *form = reader.datum->element; form->count > 0; form = partAt(form, 0).form)
    --depth;
  return depth < 0 ? 0 : depth;
}

static bool readBuffer(Reader *reader, bool hasRank) {
  Datum *datum = reader->datum;
  int depth = depthOfRows(*reader);
  if (!hasRank && depth > MAX_RANK)
    return REFUSE(reader, "it has more than %d dimensions", MAX_RANK);
  for (; !hasRank && datum->rank < (size_t)depth; ++datum->rank)
    datum->shape[datum->rank] = -1;
  if (depth > 0 || datum->rank == 0) {
    if (!readRows(reader, 0))
      return false;
    for (size_t i = 0; i < datum->rank; ++i)
      datum->shape[i] = datum->shape[i] < 0 ? 0 : datum->shape[i];
    return true;
  }
  uint64_t count = cellsNeededBy(datum);
  for (size_t i = 0; i < datum->rank; ++i)
    if (datum->shape[i] < 0)
      return REFUSE(reader, "one value does not tell the dynamic sizes; write each row, or add a "
                            "type with the sizes");
  if (count > MOST_CELLS_OF_DATUM)
    return REFUSE(reader, "it has more than %d numbers", MOST_CELLS_OF_DATUM);
  if (count == 0 && peek(reader) == '>')
    return true;
  if (!readValue(reader, datum->element))
    return false;
  splat(&datum->cells, 0, count);
  return true;
}

/// Takes the shape, and for a pointer the elements too, from the type that follows the value.
static bool followWrittenType(Reader *reader, const char *text, bool *hasRank) {
  Datum *datum = reader->datum;
  MlirType declared = datum->type;
  Finding finding;
  beginFinding(&finding);
  MlirType written = labTypeParse(stringRef(text + strspn(text, spaces)));
  discardFinding(&finding);
  if (!written.ptr)
    return REFUSE(reader, "what follows the colon is no type");
  if (written.ptr == declared.ptr)
    return true;
  Datum typed;
  bool fits = datumStart(&typed, written) && typed.isBuffer &&
              (mlirTypeIsALLVMPointerType(declared) ||
               (datum->isBuffer && typed.element->type.ptr == datum->element->type.ptr));
  if (!fits)
    return REFUSE(reader, "it has the type %T", written);
  *datum = typed;
  datum->type = declared;
  *hasRank = mlirShapedTypeHasRank(written);
  return true;
}

static bool readWhole(Reader *reader, char *text) {
  Datum *datum = reader->datum;
  bool hasRank = !datum->isBuffer || mlirShapedTypeHasRank(datum->type);
  char *colon = strchr(text, ':');
  if (colon) {
    *colon = '\0';
    if (!followWrittenType(reader, colon + 1, &hasRank))
      return false;
  }
  bool isDense = (datum->isBuffer || mlirTypeIsAVector(datum->type)) && take(reader, "dense<");
  if (!(datum->isBuffer ? readBuffer(reader, hasRank) : readValue(reader, datum->element)))
    return false;
  if (isDense && !take(reader, ">"))
    return refuseHere(reader, "'>'");
  if (peek(reader))
    return refuseHere(reader, "its end");
  if (!isBufferType(datum->type) || shapeFits(datum, datum->type))
    return true;
  textFormat(reader->problem, "it has the shape ");
  writeShape(reader->problem, datum);
  return false;
}

bool readLiteral(MlirStringRef text, MlirType type, bool wraps, Datum *datum, Text *problem) {
  Reader reader = {.wraps = wraps, .datum = datum, .problem = problem};
  if (!datumStart(datum, type))
    return REFUSE(&reader,
                  mlirTypeIsADynamic(type)
                      ? "its values can be written once the type has a 'representation' hook"
                      : "no value of this type can be written");
  if (text.length > 0 && memchr(text.data, '\0', text.length))
    return REFUSE(&reader, "it has a NUL character");
  Text copy = {0};
  textAppend(text, &copy);
  PUSH(copy, '\0');
  reader.at = copy.data;
  bool isRead = readWhole(&reader, copy.data);
  free(copy.data);
  return isRead;
}
