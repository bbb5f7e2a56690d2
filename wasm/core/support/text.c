// For memmem.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "core/support/text.h"

#include "capi/IR.h"

/// A dense attribute can print as megabytes; a message shows its start.
enum { LONGEST_QUOTATION = 200 };

bool stringStartsWith(MlirStringRef string, const char *prefix) {
  size_t length = strlen(prefix);
  return string.length >= length && memcmp(string.data, prefix, length) == 0;
}

bool stringContains(MlirStringRef string, const char *part) {
  return string.length > 0 && memmem(string.data, string.length, part, strlen(part));
}

void textAppend(MlirStringRef string, void *text) {
  Text *target = text;
  if (string.length == 0)
    return;
  RESERVE(*target, target->count + string.length);
  memcpy(target->data + target->count, string.data, string.length);
  target->count += string.length;
}

void textAppendNumber(Text *text, uint64_t number) {
  char digits[20];
  size_t start = sizeof digits;
  do {
    digits[--start] = (char)('0' + (number % 10));
    number /= 10;
  } while (number > 0);
  RESERVE(*text, text->count + sizeof digits);
  while (start < sizeof digits)
    text->data[text->count++] = digits[start++];
}

static size_t countPlainInJson(const char *bytes, size_t length) {
  size_t count = 0;
  while (count < length && (unsigned char)bytes[count] >= ' ' && bytes[count] != '"' &&
         bytes[count] != '\\')
    ++count;
  return count;
}

static void appendJsonString(Text *text, MlirStringRef string) {
  static const char digits[] = "0123456789abcdef";
  PUSH(*text, '"');
  for (size_t i = 0; i < string.length; ++i) {
    size_t plain = countPlainInJson(string.data + i, string.length - i);
    textAppend(mlirStringRefCreate(string.data + i, plain), text);
    i += plain;
    if (i == string.length)
      break;
    unsigned char byte = string.data[i];
    if (byte < ' ') {
      textAppend(stringRef("\\u00"), text);
      PUSH(*text, digits[byte / 16]);
      PUSH(*text, digits[byte % 16]);
      continue;
    }
    PUSH(*text, '\\');
    PUSH(*text, string.data[i]);
  }
  PUSH(*text, '"');
}

static void appendLocation(Text *text, MlirLocation location, bool asJson) {
  MlirStringRef file;
  unsigned line = 0;
  unsigned column = 0;
  bool known = location.ptr && mlirLocationFindFileLineCol(location, &file, &line, &column);
  if (known && asJson)
    textFormat(text, "[%j,%d,%d]", file, line, column);
  else if (known)
    textFormat(text, " on line %d", line);
  else if (asJson)
    textFormat(text, "null");
}

static void shortenFrom(Text *text, size_t start) {
  if (text->count - start <= LONGEST_QUOTATION)
    return;
  text->count = start + LONGEST_QUOTATION;
  textFormat(text, "...");
}

void textFormatList(Text *text, const char *format, va_list arguments) {
  for (; *format; ++format) {
    if (*format != '%') {
      PUSH(*text, *format);
      continue;
    }
    size_t start = text->count;
    switch (*++format) {
    case 's':
      textAppend(stringRef(va_arg(arguments, const char *)), text);
      break;
    case 'S':
      textAppend(va_arg(arguments, MlirStringRef), text);
      break;
    case 'd':
      textAppendNumber(text, va_arg(arguments, unsigned));
      break;
    case 'D': {
      int64_t number = va_arg(arguments, int64_t);
      textFormat(text, number < 0 ? "-" : "");
      textAppendNumber(text, number < 0 ? -(uint64_t)number : (uint64_t)number);
      break;
    }
    case 'n': {
      int count = va_arg(arguments, int);
      textFormat(text, count == 1 ? "%d %s" : "%d %ss", count, va_arg(arguments, const char *));
      break;
    }
    case 'O':
      textFormat(text, "'%S'",
                 mlirIdentifierStr(mlirOperationGetName(va_arg(arguments, MlirOperation))));
      break;
    case 'T':
      mlirTypePrint(va_arg(arguments, MlirType), textAppend, text);
      shortenFrom(text, start);
      break;
    case 'A':
      mlirAttributePrint(va_arg(arguments, MlirAttribute), textAppend, text);
      shortenFrom(text, start);
      break;
    case 'L':
    case 'l':
      appendLocation(text, va_arg(arguments, MlirLocation), *format == 'l');
      break;
    case 'j':
      appendJsonString(text, va_arg(arguments, MlirStringRef));
      break;
    default:
      PUSH(*text, *format);
    }
  }
}

void textFormat(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  textFormatList(text, format, arguments);
  va_end(arguments);
}

void textSeparate(Text *text) {
  if (text->count > 0 && text->data[text->count - 1] != '[')
    PUSH(*text, ',');
}
