// Ops that compute addresses, or reach memory.

#include "core/machine/access.h"

#include "core/ir/navigation.h"
#include "core/machine/lanes.h"
#include "mlir-c/BuiltinAttributes.h"

static const Form *elementFormOf(Image *image, MlirOperation op) {
  return formOf(&image->forms, mlirTypeAttrGetValue(attributeOf(op, "elem_type")));
}

static bool expectAddress(Machine *machine, const Cell *cell) {
  return expectValue(machine, cell, "this address comes from");
}

/// Returns the bytes of a scalar if they are in the block that the instruction reached last.
static inline uint8_t *reachAgain(const Machine *machine, const Instruction *access,
                                  const Cell *address, uint32_t size, const Block **found) {
  if (access->lastBlock >= machine->memory.blocks.count || address->flaw)
    return NULL;
  const Block *block = *found = &machine->memory.blocks.data[access->lastBlock];
  uint64_t offset = address->low - block->address;
  return block->bytes && offset < block->size && offset + size <= block->size
             ? block->bytes + offset
             : NULL;
}

static void rememberBlock(const Machine *machine, Instruction *access, uint64_t address) {
  access->lastBlock = blockAround(&machine->memory, address) - machine->memory.blocks.data;
}

static void runLoad(Machine *machine, Instruction *load, Cell *registers) {
  const Cell *address = &registers[load->a];
  if (expectAddress(machine, address) &&
      loadValue(machine, address->low, load->resultForm, registers + load->result) && load->flags)
    rememberBlock(machine, load, address->low);
}

static void runStore(Machine *machine, Instruction *store, Cell *registers) {
  const Cell *address = &registers[store->b];
  if (expectAddress(machine, address) &&
      storeValue(machine, address->low, store->operands[0].form, registers + store->a) &&
      store->flags)
    rememberBlock(machine, store, address->low);
}

#define QUICK_HANDLERS(bits) \
  typedef uint##bits##_t Word##bits __attribute__((aligned(1))); \
  static void runLoad##bits(Machine *machine, Instruction *load, Cell *registers) { \
    const Block *block = NULL; \
    const uint8_t *bytes = reachAgain(machine, load, &registers[load->a], (bits) / 8, &block); \
    if (bytes && *(const Word##bits *)(bytes + block->size) == NoFlaw) \
      registers[load->result] = (Cell){.low = *(const Word##bits *)bytes}; \
    else \
      runLoad(machine, load, registers); \
  } \
  static void runStore##bits(Machine *machine, Instruction *store, Cell *registers) { \
    const Block *block = NULL; \
    uint8_t *bytes = reachAgain(machine, store, &registers[store->b], (bits) / 8, &block); \
    if (bytes && !block->isConstant && !registers[store->a].flaw) { \
      *(Word##bits *)bytes = registers[store->a].low; \
      *(Word##bits *)(bytes + block->size) = NoFlaw; \
    } else \
      runStore(machine, store, registers); \
  }

QUICK_HANDLERS(32)
QUICK_HANDLERS(64)

/// `flags` says whether it has a quick handler.
static bool prepareAccess(Image *image, Instruction *access) {
  bool isLoad = access->run == runLoad;
  const Form *form = isLoad ? access->resultForm : access->operands[0].form;
  access->flags = isLeaf(form) && !image->isBigEndian && (form->width == 32 || form->width == 64);
  if (access->flags && form->width == 32)
    access->run = isLoad ? runLoad32 : runStore32;
  else if (access->flags)
    access->run = isLoad ? runLoad64 : runStore64;
  return true;
}

/// `detail` is the constant part of the offset, and `extra` has a factor for each further operand.
static void runElementPointer(Machine *machine, Instruction *pointer, Cell *registers) {
  (void)machine;
  const uint64_t *factors = pointer->extra;
  for (uint32_t lane = 0; lane < pointer->resultCells; ++lane) {
    Cell address = registers[pointer->a + (cellsOfOperand(pointer, 0) > 1 ? lane : 0)];
    address.low += pointer->detail;
    for (uint32_t i = 1; i < pointer->operandCount; ++i) {
      const Form *form = pointer->operands[i].form;
      const Cell *index = &registers[pointer->operands[i].at + (form->cells > 1 ? lane : 0)];
      form = isLeaf(form) ? form : form->element;
      address.low +=
          factors[i] * (form->width >= 64 ? index->low : (uint64_t)signedOf(form, index->bits));
      address.flaw = address.flaw ? address.flaw : index->flaw;
    }
    address.low &= (uint64_t)pointer->to->mask;
    registers[pointer->result + lane] = address;
  }
}

static bool prepareElementPointer(Image *image, Instruction *pointer) {
  MlirAttribute indices = attributeOf(pointer->op, "rawConstantIndices");
  const Form *form = elementFormOf(image, pointer->op);
  uint64_t *factors = arenaAllocate(&image->arena, pointer->operandCount, sizeof *factors);
  pointer->extra = factors;
  for (intptr_t i = 0; form && i < mlirDenseArrayGetNumElements(indices); ++i) {
    int64_t index = mlirDenseI32ArrayGetElement(indices, i);
    if (i > 0 && form->kind == FormStruct) {
      pointer->detail += form->fields[index].offset;
      form = form->fields[index].form;
      continue;
    }
    form = i > 0 ? form->element : form;
    if (form && index == INT32_MIN)
      *++factors = form->size;
    else if (form)
      pointer->detail += index * form->size;
  }
  bool fits = form != NULL;
  for (uint32_t i = 0; i < pointer->operandCount; ++i)
    fits &= cellsOfOperand(pointer, i) == 1 || cellsOfOperand(pointer, i) == pointer->resultCells;
  return fits;
}

/// `extra` is the form of an element, and `detail` the alignment.
static void runAlloca(Machine *machine, Instruction *slot, Cell *registers) {
  if (!expectValue(machine, &registers[slot->a], "the size of this allocation comes from"))
    return;
  // LLVM reads the count as unsigned, so `i1 true` is 1.
  uint64_t size = saturatingProduct(registers[slot->a].low, ((const Form *)slot->extra)->size);
  const Block *block = allocateAligned(machine, BlockStack, size, slot->detail);
  if (block)
    registers[slot->result] = (Cell){.low = block->address};
}

static bool prepareAlloca(Image *image, Instruction *slot) {
  slot->extra = elementFormOf(image, slot->op);
  if (attributeOf(slot->op, "alignment").ptr)
    slot->detail = integerAttribute(slot->op, "alignment");
  slot->cost += 8;
  return slot->extra != NULL;
}

static void runStackSave(Machine *machine, Instruction *save, Cell *registers) {
  registers[save->result] = (Cell){.low = machine->memory.stack.count};
}

static void runStackRestore(Machine *machine, Instruction *restore, Cell *registers) {
  uint64_t count = registers[restore->a].low;
  if (count >= machine->frames.data[machine->frames.count - 1].stackBlocks &&
      count <= machine->memory.stack.count)
    releaseStack(machine, count);
  else
    endRun(machine, EndedUndefined, CODE("undefined-behaviour"),
           "this restores a state of the stack that this call has not saved, or has left");
}

static void runAddressOf(Machine *machine, Instruction *addressOf, Cell *registers) {
  const Symbol *symbol = addressOf->extra;
  registers[addressOf->result] = (Cell){.low = symbol->address};
  if (!symbol->address)
    endRun(machine, EndedUnsupported, CODE("missing-symbol"),
           "the global @%S is only declared here, or has a type that is not supported",
           symbol->name);
}

static bool prepareAddressOf(Image *image, Instruction *addressOf) {
  addressOf->extra =
      symbolNamed(image, mlirFlatSymbolRefAttrGetValue(attributeOf(addressOf->op, "global_name")));
  return addressOf->extra != NULL;
}

static void runBitcast(Machine *machine, Instruction *cast, Cell *registers) {
  reinterpret(machine, cast->operands[0].form, registers + cast->a, cast->resultForm,
              registers + cast->result);
}

enum { Copy, CopyInline, Move, Fill };

static void runBulk(Machine *machine, Instruction *bulk, Cell *registers) {
  Cell size = bulk->detail == CopyInline ? (Cell){.low = integerAttribute(bulk->op, "len")}
                                         : registers[bulk->c];
  if (!expectValue(machine, &size, "this size comes from") || size.low == 0 ||
      !expectAddress(machine, &registers[bulk->a]))
    return;
  if (bulk->detail == Fill)
    fillBytes(machine, registers[bulk->a].low, registers[bulk->b], size.low);
  else if (expectAddress(machine, &registers[bulk->b]))
    copyBytes(machine, registers[bulk->a].low, registers[bulk->b].low, size.low,
              bulk->detail == Move);
}

/// There is one thread, so nothing comes between the load and the store.
static void runAtomicUpdate(Machine *machine, Instruction *update, Cell *registers) {
  // In the order of `LLVM::AtomicBinOp`.
  static const Opcode opcodes[] = {
      OpSecond, OpAdd,  OpSub,  OpAnd,  OpNand,   OpOr,     OpXor,           OpSMax,         OpSMin,
      OpUMax,   OpUMin, OpFAdd, OpFSub, OpMaxNum, OpMinNum, OpIncrementWrap, OpDecrementWrap};
  Opcode opcode = opcodes[update->detail];
  Cell *old = &registers[update->result];
  Cell given = registers[update->b];
  if (!expectAddress(machine, &registers[update->a]) ||
      !loadValue(machine, registers[update->a].low, update->to, old))
    return;
  Cell changed =
      opcode == OpSecond ? given : applyLane(machine, update, opcode, *old, given, (Cell){0});
  storeValue(machine, registers[update->a].low, update->to, &changed);
}

static bool prepareAtomicUpdate(Image *image, Instruction *update) {
  update->detail = integerAttribute(update->op, "bin_op");
  update->from = update->to;
  return update->resultCells == 1 && prepareLanes(image, update);
}

static void runCompareExchange(Machine *machine, Instruction *exchange, Cell *registers) {
  Cell *old = &registers[exchange->result];
  const char *use = "this exchange depends on";
  if (!expectAddress(machine, &registers[exchange->a]) ||
      !loadValue(machine, registers[exchange->a].low, exchange->to, old) ||
      !expectValue(machine, old, use) || !expectValue(machine, &registers[exchange->b], use))
    return;
  old[1] = (Cell){.low = old->bits == registers[exchange->b].bits};
  if (old[1].low)
    storeValue(machine, registers[exchange->a].low, exchange->to, &registers[exchange->c]);
}

/// How the lanes of a masked or a strided access find their addresses.
enum { InOrder, Gathered, Compressed, ByColumns, IS_STORE = 4 };

/// A store has its value first; then come the pointers, and the mask or the stride.
static void runByLane(Machine *machine, Instruction *access, Cell *registers) {
  bool isStore = access->detail & IS_STORE;
  unsigned kind = access->detail & ~IS_STORE;
  const Operand *operands = access->operands + isStore;
  const Form *vector = isStore ? access->operands[0].form : access->resultForm;
  uint64_t active = 0;
  for (uint32_t lane = 0; lane < vector->cells; ++lane) {
    Cell *value = &registers[(isStore ? access->a : access->result) + lane];
    const Cell *pointer = &registers[operands[0].at + (kind == Gathered ? lane : 0)];
    const Cell *choice = &registers[operands[1].at + (kind == ByColumns ? 0 : lane)];
    if (!expectValue(machine, choice, "which lanes are reached depends on"))
      return;
    if (kind != ByColumns && !choice->low) {
      if (!isStore)
        *value = access->operandCount > 2 ? registers[access->c + lane]
                                          : (Cell){.flaw = flawAt(access->op, FlawPoison)};
      continue;
    }
    uint64_t position = kind == InOrder      ? lane
                        : kind == Compressed ? active++
                        : kind == ByColumns
                            ? (lane / access->flags * choice->low) + (lane % access->flags)
                            : 0;
    uint64_t address = pointer->low + (position * vector->element->size);
    if (!expectAddress(machine, pointer) ||
        !(isStore ? storeValue(machine, address, vector->element, value)
                  : loadValue(machine, address, vector->element, value)))
      return;
  }
}

/// `flags` is the number of rows.
static bool prepareByLane(Image *image, Instruction *access) {
  (void)image;
  bool isStore = access->detail & IS_STORE;
  unsigned kind = access->detail & ~IS_STORE;
  const Form *vector = isStore ? access->operands[0].form : access->resultForm;
  if (kind == ByColumns)
    access->flags = integerAttribute(access->op, "rows");
  return vector->kind == FormVector && (kind != ByColumns || access->flags > 0) &&
         cellsOfOperand(access, isStore) == (kind == Gathered ? vector->cells : 1) &&
         cellsOfOperand(access, isStore + 1) == (kind == ByColumns ? 1 : vector->cells) &&
         (isStore || access->operandCount < 3 || cellsOfOperand(access, 2) == vector->cells);
}

#define BY_LANE(name, kind) {"llvm.intr." name, runByLane, prepareByLane, kind}

const OpRule memoryRules[] = {
    {"llvm.load", runLoad, prepareAccess, 0},
    {"llvm.store", runStore, prepareAccess, 0},
    {"llvm.getelementptr", runElementPointer, prepareElementPointer, 0},
    {"llvm.alloca", runAlloca, prepareAlloca, 1},
    {"llvm.intr.stacksave", runStackSave, NULL, 0},
    {"llvm.intr.stackrestore", runStackRestore, NULL, 0},
    {"llvm.mlir.addressof", runAddressOf, prepareAddressOf, 0},
    {"llvm.bitcast", runBitcast, NULL, 0},
    {"llvm.intr.memcpy", runBulk, NULL, Copy},
    {"llvm.intr.memcpy.inline", runBulk, NULL, CopyInline},
    {"llvm.intr.memmove", runBulk, NULL, Move},
    {"llvm.intr.memset", runBulk, NULL, Fill},
    {"llvm.atomicrmw", runAtomicUpdate, prepareAtomicUpdate, 0},
    {"llvm.cmpxchg", runCompareExchange, NULL, 0},
    BY_LANE("masked.load", InOrder),
    BY_LANE("masked.store", InOrder | IS_STORE),
    BY_LANE("masked.gather", Gathered),
    BY_LANE("masked.scatter", Gathered | IS_STORE),
    BY_LANE("masked.expandload", Compressed),
    BY_LANE("masked.compressstore", Compressed | IS_STORE),
    BY_LANE("matrix.column.major.load", ByColumns),
    BY_LANE("matrix.column.major.store", ByColumns | IS_STORE),
    {0},
};
