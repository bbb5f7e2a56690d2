#include "core/machine/access.h"

enum { BYTES_PER_STEP = 32 };

/// Moves cells to or from bytes, whose flaws lie `toFlaws` further on.
typedef struct Transfer {
  size_t toFlaws;
  bool isStore;
  bool isBigEndian;
  MlirOperation op;
  Cell *first, *next, *end;
} Transfer;

static Cell *nextCell(Transfer *transfer) {
  if (transfer->next == transfer->end)
    transfer->next = transfer->first;
  return transfer->next++;
}

static void transferLeaf(Transfer *transfer, const Form *leaf, uint8_t *bytes) {
  Cell *cell = nextCell(transfer);
  uint8_t *own = (uint8_t *)&cell->bits;
  size_t size = leaf->storeSize;
  unsigned flaw = NoFlaw;
  if (!transfer->isStore)
    cell->bits = 0;
  for (size_t i = 0; i < size; ++i) {
    uint8_t *byte = &bytes[transfer->isBigEndian ? size - 1 - i : i];
    if (transfer->isStore) {
      *byte = own[i];
      byte[transfer->toFlaws] = cell->flaw & FLAW_KIND_BITS;
    } else {
      own[i] = *byte;
      flaw = flaw ? flaw : byte[transfer->toFlaws];
    }
  }
  if (!transfer->isStore) {
    cell->bits &= leaf->mask;
    cell->flaw = flaw ? flawAt(transfer->op, flaw) : 0;
  }
}

/// Lanes that are no whole bytes share the flaws of theirs.
static void transferPackedLanes(Transfer *transfer, const Form *vector, uint8_t *bytes) {
  if (transfer->isStore) {
    memset(bytes, 0, vector->storeSize);
    memset(bytes + transfer->toFlaws, NoFlaw, vector->storeSize);
  }
  unsigned width = vector->element->width;
  for (uint64_t lane = 0; lane < vector->count; ++lane) {
    Cell *cell = nextCell(transfer);
    if (!transfer->isStore)
      *cell = (Cell){0};
    for (unsigned bit = 0; bit < width; ++bit) {
      uint64_t at = ((transfer->isBigEndian ? vector->count - 1 - lane : lane) * width) + bit;
      uint8_t *byte = &bytes[transfer->isBigEndian ? vector->storeSize - 1 - (at / 8) : at / 8];
      uint8_t *flaw = byte + transfer->toFlaws;
      if (transfer->isStore) {
        *byte |= (unsigned)((cell->bits >> bit) & 1U) << (at % 8);
        *flaw = *flaw ? *flaw : cell->flaw & FLAW_KIND_BITS;
      } else {
        cell->bits |= (Bits)((*byte >> (at % 8)) & 1U) << bit;
        cell->flaw = *flaw ? flawAt(transfer->op, *flaw) : cell->flaw;
      }
    }
  }
}

static void transferValue(Transfer *transfer, const Form *form, uint8_t *bytes) {
  if (isLeaf(form)) {
    transferLeaf(transfer, form, bytes);
  } else if (form->kind == FormVector && form->element->width % 8 != 0) {
    transferPackedLanes(transfer, form, bytes);
  } else {
    for (uint64_t i = 0; form->cells > 0 && i < form->count; ++i) {
      FormField part = partAt(form, i);
      transferValue(transfer, part.form, bytes + part.offset);
    }
  }
}

static Transfer transferOf(const Machine *machine, bool isStore, const Cell *cells, size_t count) {
  return (Transfer){.isStore = isStore,
                    .isBigEndian = machine->image->isBigEndian,
                    .op = currentOp(machine),
                    .first = (Cell *)cells,
                    .next = (Cell *)cells,
                    .end = (Cell *)cells + count};
}

static bool transferAt(Machine *machine, uint64_t address, const Form *form, Transfer transfer) {
  if (form->cells == 0)
    return true;
  const Block *block = reachBytes(machine, address, form->storeSize, transfer.isStore);
  if (!block)
    return false;
  transfer.toFlaws = block->size;
  transferValue(&transfer, form, block->bytes + (address - block->address));
  machine->steps += form->cells;
  return true;
}

bool loadValue(Machine *machine, uint64_t address, const Form *form, Cell *cells) {
  return transferAt(machine, address, form, transferOf(machine, false, cells, form->cells));
}

bool storeValue(Machine *machine, uint64_t address, const Form *form, const Cell *cells) {
  return transferAt(machine, address, form, transferOf(machine, true, cells, form->cells));
}

bool storeRepeating(Machine *machine, uint64_t address, const Form *form, const Cells *cells) {
  return transferAt(machine, address, form, transferOf(machine, true, cells->data, cells->count));
}

void reinterpret(Machine *machine, const Form *from, const Cell *cells, const Form *to,
                 Cell *result) {
  size_t size = from->storeSize > to->storeSize ? from->storeSize : to->storeSize;
  uint8_t *bytes = calloc(2, size);
  Transfer store = transferOf(machine, true, cells, from->cells);
  Transfer load = transferOf(machine, false, result, to->cells);
  store.toFlaws = load.toFlaws = size;
  transferValue(&store, from, bytes);
  transferValue(&load, to, bytes);
  free(bytes);
}

bool fillBytes(Machine *machine, uint64_t address, Cell byte, uint64_t size) {
  const Block *block = size > 0 ? reachBytes(machine, address, size, true) : NULL;
  if (!block)
    return size == 0;
  uint8_t *bytes = block->bytes + (address - block->address);
  memset(bytes, (uint8_t)byte.low, size);
  memset(bytes + block->size, (int)(byte.flaw & FLAW_KIND_BITS), size);
  machine->steps += size / BYTES_PER_STEP;
  return true;
}

bool copyBytes(Machine *machine, uint64_t to, uint64_t from, uint64_t size, bool mayOverlap) {
  const Block *source = size > 0 ? reachBytes(machine, from, size, false) : NULL;
  const Block *target = source ? reachBytes(machine, to, size, true) : NULL;
  if (!target)
    return size == 0;
  if (!mayOverlap && to != from && (to > from ? to - from : from - to) < size)
    return endRun(machine, EndedUndefined, CODE("undefined-behaviour"),
                  "this copies %D bytes to a place that overlaps them", size);
  const uint8_t *read = source->bytes + (from - source->address);
  uint8_t *written = target->bytes + (to - target->address);
  memmove(written, read, size);
  memmove(written + target->size, read + source->size, size);
  machine->steps += size / BYTES_PER_STEP;
  return true;
}

bool loadString(Machine *machine, uint64_t address, uint64_t most, Text *text) {
  for (uint64_t i = 0; i < most; ++i, ++machine->steps) {
    const Block *block = reachBytes(machine, address + i, 1, false);
    if (!block) {
      noteOnEnding(machine, i > 0 ? currentOp(machine) : (MlirOperation){NULL},
                   "a string must end with a NUL, written \\00");
      return false;
    }
    const uint8_t *byte = block->bytes + (address + i - block->address);
    if (!expectValue(machine, &(Cell){.flaw = byte[block->size]}, "this string holds"))
      return false;
    if (*byte == 0)
      break;
    PUSH(*text, (char)*byte);
  }
  return true;
}
