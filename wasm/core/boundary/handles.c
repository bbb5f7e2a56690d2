#include "core/boundary/handles.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/boundary/host.h"
#include "core/support/map.h"

/// web/lib/engine/references.ts splits a handle in the same way.
enum { SLOT_BITS = 23, SLOT_MASK = (1U << SLOT_BITS) - 1, LAST_GENERATION = 255 };

typedef struct Slot {
  void *object;
  uint8_t kind;
  uint8_t generation;
} Slot;

static VECTOR(Slot) slots;
static VECTOR(uint32_t) freeSlots;
static Map slotOfObject[HandleValue + 1];
static ObjectTest isWithheld;

static uint32_t takeSlot(void) {
  if (freeSlots.count > 0)
    return freeSlots.data[--freeSlots.count];
  if (slots.count == 0)
    PUSH(slots, (Slot){0});
  if (slots.count > SLOT_MASK)
    hostOutOfMemory();
  PUSH(slots, (Slot){0});
  return slots.count - 1;
}

uint32_t handleFor(HandleKind kind, const void *object) {
  if (!object)
    return 0;
  uint32_t index = mapGet(&slotOfObject[kind], pointerKey(object));
  if (index == 0) {
    index = takeSlot();
    slots.data[index].object = (void *)object;
    slots.data[index].kind = kind;
    mapSet(&slotOfObject[kind], pointerKey(object), index);
  }
  return ((uint32_t)slots.data[index].generation << SLOT_BITS) | index;
}

void handleInvalidate(HandleKind kind, const void *object) {
  uint32_t index = mapRemove(&slotOfObject[kind], pointerKey(object));
  if (index == 0)
    return;
  slots.data[index].object = NULL;
  // A slot whose generations are used up retires, so that no old handle can ever answer again.
  if (slots.data[index].generation++ < LAST_GENERATION)
    PUSH(freeSlots, index);
}

bool handlesExist(HandleKind kind) { return slotOfObject[kind].count > 0; }

void handlesWithhold(ObjectTest test) { isWithheld = test; }

bool handleIsLive(uint32_t handle) {
  const Slot *slot = &slots.data[handle & SLOT_MASK];
  return slot->object && slot->generation == handle >> SLOT_BITS &&
         !(isWithheld && isWithheld((HandleKind)slot->kind, slot->object));
}

bool labHandleIsLive(uint32_t handle) { return handleIsLive(handle); }

bool labHandleIsResult(uint32_t handle) {
  return mlirValueIsAOpResult((MlirValue){slots.data[handle & SLOT_MASK].object});
}

bool handleResolve(HandleKind kind, uintptr_t *handleThenObject) {
  static const char *const nouns[] = {"op", "region", "block", "value"};
  uint32_t handle = *handleThenObject;
  if (handle == 0)
    return true;
  if (!handleIsLive(handle))
    return reportError(CODE("erased-object"), NO_LOCATION,
                       "the %s was erased, or its module was disposed", nouns[kind]);
  *handleThenObject = (uintptr_t)slots.data[handle & SLOT_MASK].object;
  return true;
}
