#include "core/definitions/enums.h"

#include <ctype.h>

bool isKeyword(MlirStringRef text) {
  for (size_t i = 0; i < text.length; ++i) {
    unsigned char letter = text.data[i];
    if (!isalpha(letter) && letter != '_' &&
        (i == 0 || !(isdigit(letter) || letter == '$' || letter == '.')))
      return false;
  }
  return text.length > 0;
}

static bool has(uint64_t value, const EnumCase *one) {
  return one->value != 0 && (value & one->value) == one->value;
}

void appendEnumValue(Text *text, const Enum *values, uint64_t value) {
  if (!values->isBits || value == 0) {
    FOR_EACH (one, values->cases)
      if (one->value == value)
        return textAppend(one->text, text);
    return;
  }
  MlirStringRef separator = {0};
  for (size_t i = values->cases.count; values->printsGroups && i-- > 0;) {
    const EnumCase *group = &values->cases.data[i];
    if (!group->isGroup || !has(value, group))
      continue;
    textFormat(text, "%S%S", separator, group->text);
    separator = values->separator;
    value &= ~group->value;
  }
  FOR_EACH (one, values->cases)
    if (has(value, one) && !(values->printsGroups && one->isGroup)) {
      textFormat(text, "%S%S", separator, one->text);
      separator = values->separator;
    }
}

static MlirStringRef trimmed(const char *start, const char *end) {
  while (start < end && isspace((unsigned char)*start))
    ++start;
  while (start < end && isspace((unsigned char)end[-1]))
    --end;
  return mlirStringRefCreate(start, end - start);
}

static const EnumCase *caseNamed(const Enum *values, MlirStringRef text) {
  FOR_EACH (one, values->cases)
    if (mlirStringRefEqual(one->text, text))
      return one;
  return NULL;
}

bool findEnumValue(const Enum *values, MlirStringRef text, uint64_t *value) {
  const EnumCase *whole = caseNamed(values, text);
  *value = whole ? whole->value : 0;
  if (whole || !values->isBits || text.length == 0)
    return whole != NULL;
  char separator = stringContains(values->separator, "|") ? '|' : ',';
  const char *end = text.data + text.length;
  for (const char *start = text.data; start <= end;) {
    const char *next = memchr(start, separator, end - start);
    const EnumCase *one = caseNamed(values, trimmed(start, next ? next : end));
    if (!one || one->value == 0)
      return false;
    *value |= one->value;
    start = (next ? next : end) + 1;
  }
  return true;
}

void appendEnumCases(Text *text, const Enum *values) {
  FOR_EACH (one, values->cases)
    textFormat(text, one == values->cases.data ? "%S" : ", %S", one->text);
}
