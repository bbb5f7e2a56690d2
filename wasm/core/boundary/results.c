#include "core/boundary/types.h"

static Text text;
static ResultList list;

Text *resultText(void) {
  text.count = 0;
  return &text;
}

void resultListBegin(void) { list.count = 0; }
void resultListAdd(const void *element) { PUSH(list, (uintptr_t)element); }
void resultListAddNumber(int32_t number) { PUSH(list, (uintptr_t)number); }
const void *resultListData(void) { return list.data; }
size_t resultListCount(void) { return list.count; }

SuspendedResults resultsSuspend(void) {
  SuspendedResults suspended = {text, list};
  text = (Text){0};
  list = (ResultList){0};
  return suspended;
}

void resultsResume(SuspendedResults suspended) {
  free(text.data);
  free(list.data);
  text = suspended.text;
  list = suspended.list;
}
