#include "core/syntax/respelling.h"

#include "core/ir/context.h"
#include "core/syntax/token_patterns.h"
#include "llvm/parser_hooks.h"

#include <limits.h>

/// What the tokens inside a pair of brackets belong to.
typedef struct Scope {
  /// ANYWHERE if it is none of the other places.
  SpellingPlace place;
  MlirStringRef owner;
  const char *operation;
  char opener;
} Scope;

typedef struct Respeller {
  Respelling *result;
  MapAliases aliases;
  /// Just past the last token of the new text.
  size_t lastTokenEnd;
  /// A template has just left something out, so that a comma may be left over.
  bool hasGap;
  /// Captures are respelled in turn, and some are repeated. These bound what bad text makes of
  /// that.
  size_t depth;
  size_t longestText;
} Respeller;

static bool continuesLastPiece(const Respelling *result, const char *origin, bool isCopied) {
  if (result->pieces.count == 0)
    return false;
  Piece last = result->pieces.data[result->pieces.count - 1];
  return last.isCopied == isCopied &&
         origin == last.origin + (isCopied ? result->text.count - last.start : 0);
}

static void append(Respelling *result, MlirStringRef text, const char *origin, bool isCopied) {
  if (text.length == 0)
    return;
  if (!continuesLastPiece(result, origin, isCopied))
    PUSH(result->pieces, (Piece){result->text.count, origin, isCopied});
  textAppend(text, &result->text);
}

static void appendToken(Respeller *respeller, MlirStringRef token, const char *origin) {
  Text *text = &respeller->result->text;
  if (respeller->hasGap && respeller->lastTokenEnd > 0) {
    char *last = &text->data[respeller->lastTokenEnd - 1];
    if (signOf(token) == ',' && strchr(",{<", *last))
      return;
    if (isSignIn(token, "}>") && *last == ',')
      *last = ' ';
  }
  append(respeller->result, token, origin, origin == token.data);
  respeller->lastTokenEnd = text->count;
  respeller->hasGap = false;
}

static void respellStretch(Respeller *respeller, MlirStringRef rest, Scope scope);

static void fillTemplate(Respeller *respeller, const char *ours, const Captures *captures,
                         const char *origin, Scope scope) {
  respeller->result->isChanged = true;
  respeller->hasGap |= !*ours;
  for (; *ours; ++ours) {
    if (*ours == ' ') {
      append(respeller->result, mlirStringRefCreate(ours, 1), origin, false);
    } else if (*ours != '$') {
      appendToken(respeller, mlirStringRefCreate(ours, 1), origin);
    } else {
      MlirStringRef capture = captures->data[*++ours - '1'];
      respeller->hasGap |= peekToken(capture).length == 0;
      // A name that begins the match is part of the op's new name.
      if (capture.data == origin && endOf(peekToken(capture)) == endOf(capture))
        appendToken(respeller, capture, origin);
      else
        respellStretch(respeller, capture, (Scope){.operation = scope.operation});
    }
  }
}

/// A row of the table, with one of the tokens that it can begin with, or none for a `$` word.
typedef struct Opening {
  const Spelling *spelling;
  MlirStringRef token;
} Opening;

typedef VECTOR(Opening) Openings;

/// The rows, in their order, for a token that starts with `initial`. Most tokens have few.
static const Openings *openingsFor(unsigned char initial) {
  static Openings byInitial[UCHAR_MAX + 1];
  static bool isListed[UCHAR_MAX + 1];
  if (isListed[initial])
    return &byInitial[initial];
  isListed[initial] = true;
  FOR_EACH (spelling, spellings) {
    MlirStringRef words = stringRef(spelling->theirs);
    for (MlirStringRef choices = takeWord(&words, ' '); choices.length > 0;) {
      MlirStringRef token = takeWord(&choices, '|');
      if (*token.data == '$')
        PUSH(byInitial[initial], (Opening){spelling, {0}});
      else if ((unsigned char)*token.data == initial)
        PUSH(byInitial[initial], (Opening){spelling, token});
    }
  }
  return &byInitial[initial];
}

static bool appliesIn(const Spelling *spelling, Scope scope) {
  if (spelling->place == ANYWHERE)
    return true;
  bool isThere = spelling->place == scope.place ||
                 (spelling->place == IN_ATTRIBUTES && scope.place == IN_PROPERTIES);
  return isThere && listHas(stringRef(spelling->owners), ' ', scope.owner);
}

/// Returns whether it has taken a spelling off `rest`, which starts with `token`.
static bool respellNext(Respeller *respeller, MlirStringRef token, MlirStringRef *rest,
                        Scope scope) {
  const char *at = token.data;
  const Openings *openings = openingsFor(*at);
  FOR_EACH (opening, *openings) {
    const Spelling *spelling = opening->spelling;
    if (opening->token.data && !mlirStringRefEqual(opening->token, token))
      continue;
    Captures captures;
    MlirStringRef after = *rest;
    if (!appliesIn(spelling, scope) ||
        !takeMatch(&after, spelling->theirs, &respeller->aliases, &captures))
      continue;
    if (spelling->remark)
      PUSH(respeller->result->sightings, (Sighting){spelling, at, scope.operation});
    if (!spelling->ours)
      return false;
    fillTemplate(respeller, spelling->ours, &captures, at, scope);
    *rest = after;
    return true;
  }
  return false;
}

/// Returns the name without quotes if `token` begins an op, and otherwise nothing.
static MlirStringRef operationNamedBy(MlirStringRef token, MlirStringRef rest) {
  // The one op with a later spelling that is written without its dialect.
  if (stringIs(token, "apply_native_constraint"))
    return token;
  if (!memchr(token.data, '.', token.length) || *token.data == '#' || *token.data == '!')
    return (MlirStringRef){0};
  MlirStringRef next = peekToken(rest);
  if (*token.data == '"' && signOf(next) == '(')
    return between(token.data + 1, endOf(token) - 1);
  return isName(token) && !isSignIn(next, "=,}") ? token : (MlirStringRef){0};
}

static Scope scopeInside(Scope outer, MlirStringRef previous, MlirStringRef opener) {
  Scope inner = {ANYWHERE, outer.owner, outer.operation, signOf(opener)};
  bool followsName = isName(previous) && endOf(previous) == opener.data;
  if (followsName && (inner.opener == '<' || stringIs(previous, "loc"))) {
    inner.place = IN_PARAMETERS;
    inner.owner = previous;
  } else if (outer.place == IN_PARAMETERS && stringIs(outer.owner, "loc")) {
    inner.place = IN_PARAMETERS;
  } else if (inner.opener == '{' && signOf(previous) == '<') {
    inner.place = IN_PROPERTIES;
  } else if (inner.opener == '{' && outer.place == IN_OPERATION) {
    inner.place = IN_ATTRIBUTES;
  }
  return inner;
}

static void rememberAlias(Respeller *respeller, MlirStringRef name, MlirStringRef rest) {
  if (signOf(takeToken(&rest)) == '=' && stringIs(peekToken(rest), "affine_map"))
    PUSH(respeller->aliases, (MapAlias){name, takeTerm(&rest)});
}

static void respellStretch(Respeller *respeller, MlirStringRef rest, Scope scope) {
  VECTOR(Scope) outer = {0};
  MlirStringRef previous = {0};
  ++respeller->depth;
  for (;;) {
    MlirStringRef after = rest;
    MlirStringRef token = takeToken(&after);
    append(respeller->result, between(rest.data, token.data), rest.data, true);
    if (token.length == 0)
      break;
    rest = between(token.data, endOf(rest));

    MlirStringRef operation = operationNamedBy(token, after);
    bool isArgument = *token.data == '"' && previous.data && previous.data == scope.operation;
    if (operation.data && !isArgument && scope.place != IN_PARAMETERS)
      scope = (Scope){IN_OPERATION, operation, token.data, scope.opener};
    if (*token.data == '#' && outer.count == 0)
      rememberAlias(respeller, token, after);
    bool isPartOfName = signOf(token) == '<' && isName(previous) && endOf(previous) == token.data;
    bool isInBounds = respeller->depth + outer.count <= MAX_NESTING &&
                      respeller->result->text.count < respeller->longestText;
    if (!isPartOfName && *token.data != '%' && isInBounds &&
        respellNext(respeller, token, &rest, scope)) {
      previous = (MlirStringRef){0};
      continue;
    }

    if (isSignIn(token, "([{<")) {
      PUSH(outer, scope);
      scope = scopeInside(scope, previous, token);
    } else if (outer.count > 0 && isSignIn(token, scope.opener == '<' ? ">" : ")]}")) {
      scope = outer.data[--outer.count];
    }
    appendToken(respeller, token, token.data);
    previous = token;
    rest = after;
  }
  --respeller->depth;
  free(outer.data);
}

bool respell(MlirStringRef source, Respelling *result) {
  Respeller respeller = {.result = result, .longestText = (8 * source.length) + 1024};
  respellStretch(&respeller, source, (Scope){0});
  append(result, mlirStringRefCreate("", 1), endOf(source), false);
  --result->text.count;
  free(respeller.aliases.data);
  return result->isChanged || result->sightings.count > 0;
}

const char *originOf(const Respelling *respelling, const char *at) {
  size_t offset = at - respelling->text.data;
  const Piece *piece = respelling->pieces.data;
  for (size_t count = respelling->pieces.count; count > 1; count -= count / 2)
    if (piece[count / 2].start <= offset)
      piece += count / 2;
  return piece->origin + (piece->isCopied ? offset - piece->start : 0);
}

void freeRespelling(Respelling *respelling) {
  free(respelling->text.data);
  free(respelling->pieces.data);
  free(respelling->sightings.data);
}

MlirStringRef mlirHookParserRespell(MlirStringRef text) {
  // Each spelling of a type or an attribute holds one of these.
  if (text.length == 0 || !(memchr(text.data, '#', text.length) ||
                            memchr(text.data, '!', text.length) || stringContains(text, "loc(")))
    return text;
  Respelling respelling = {0};
  respell(text, &respelling);
  // There is no place here for a warning that something is left out.
  if (respelling.isChanged && respelling.sightings.count == 0)
    text = mlirIdentifierStr(identifier(textRef(&respelling.text)));
  freeRespelling(&respelling);
  return text;
}
