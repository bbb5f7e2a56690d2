#include "core/drivers/pipeline_elements.h"

#include "core/ir/context.h"

bool nextElement(MlirStringRef text, size_t *at, Element *element) {
  size_t closed = 0;
  for (; *at < text.length && strchr(" ,()", text.data[*at]); ++*at)
    closed += text.data[*at] == ')';
  size_t start = *at;
  while (*at < text.length && !strchr(" ,(){", text.data[*at]))
    ++*at;
  MlirStringRef name = mlirStringRefCreate(text.data + start, *at - start);
  while (*at < text.length && text.data[*at] == ' ')
    ++*at;
  bool isAnchor = *at < text.length && text.data[*at] == '(';
  for (int depth = 0; *at < text.length && (depth > 0 || text.data[*at] == '{'); ++*at)
    depth += (text.data[*at] == '{') - (text.data[*at] == '}');
  *element =
      (Element){name, mlirStringRefCreate(name.data, *at - start), isAnchor, start + 1, closed};
  return *at > start;
}

MlirLocation placeInPipeline(size_t column) {
  return mlirLocationFileLineColGet(theContext, stringRef("<pipeline>"), 1, column);
}
