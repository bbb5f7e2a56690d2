#include "core/machine/memory.h"

#include "core/machine/machine.h"

/// `malloc` aligns to 16 bytes. Giving no more than that leaves little room behind a buffer that a
/// lowering aligns further.
enum { BLOCK_ALIGNMENT = 256, MALLOC_ALIGNMENT = 16 };
enum { BYTES_OF_RECORD = 64, BYTES_PER_STEP = 64, FREED_BLOCKS_KEPT = 1U << 15U };

void memoryStart(Memory *memory, unsigned pointerWidth, unsigned salt) {
  // No power of two, which an index out of bounds may well be.
  memory->gap = pointerWidth == 64 ? 0x19e370000 : pointerWidth >= 32 ? 0x300 : 0x20;
  memory->lastAddress = UINT64_MAX >> (65 - pointerWidth);
  memory->nextAddress = memory->gap * (4 + (3 * salt));
}

void memoryDestroy(Memory *memory) {
  FOR_EACH (block, memory->blocks)
    free(block->bytes);
  free(memory->blocks.data);
  free(memory->stack.data);
}

bool chargeBytes(Machine *machine, uint64_t bytes) {
  Memory *memory = &machine->memory;
  if (bytes <= machine->limits.bytes - memory->bytesInUse) {
    memory->bytesInUse += bytes;
    return true;
  }
  return endRun(machine, EndedTooLong, CODE("too-much-memory"),
                "the program has %D bytes in use and asks for %D more, but may have %D in all",
                memory->bytesInUse, bytes, machine->limits.bytes);
}

static void forgetOldBlocks(Memory *memory) {
  size_t kept = 0;
  FOR_EACH (block, memory->blocks) {
    if (block->bytes || memory->freedBlocks <= FREED_BLOCKS_KEPT)
      memory->blocks.data[kept++] = *block;
    else
      --memory->freedBlocks;
  }
  memory->blocks.count = kept;
}

Block *allocateAligned(Machine *machine, BlockKind kind, uint64_t size, uint64_t alignment) {
  Memory *memory = &machine->memory;
  if ((int64_t)size < 0) {
    endRun(machine, EndedUndefined, CODE("undefined-behaviour"),
           "this allocates a negative size: %D bytes", size);
    return NULL;
  }
  if (hasEnded(machine) || !chargeBytes(machine, size) || !chargeBytes(machine, BYTES_OF_RECORD))
    return NULL;
  uint64_t unit = alignment > BLOCK_ALIGNMENT ? alignment : BLOCK_ALIGNMENT;
  uint64_t address = (memory->nextAddress + unit - 1) / unit * unit;
  address += alignment == MALLOC_ALIGNMENT ? MALLOC_ALIGNMENT : 0;
  memory->nextAddress = address + size + memory->gap;
  if (unit > memory->lastAddress || memory->nextAddress > memory->lastAddress) {
    endRun(machine, EndedTooLong, CODE("too-much-memory"),
           "the program has used up its addresses, none of which is given out twice");
    return NULL;
  }
  if (memory->freedBlocks > FREED_BLOCKS_KEPT + (memory->blocks.count / 2))
    forgetOldBlocks(memory);
  uint8_t *bytes = malloc((2 * size) + 1);
  memset(bytes, 0, size);
  memset(bytes + size, FlawUninitialised, size);
  machine->steps += size / BYTES_PER_STEP;
  PUSH(memory->blocks, (Block){address, size, kind, bytes, .madeAt = currentOp(machine)});
  if (kind == BlockStack)
    PUSH(memory->stack, address);
  return &memory->blocks.data[memory->blocks.count - 1];
}

Block *allocate(Machine *machine, BlockKind kind, uint64_t size) {
  return allocateAligned(machine, kind, size, kind == BlockHeap ? MALLOC_ALIGNMENT : 1);
}

Block *blockAround(const Memory *memory, uint64_t address) {
  uint64_t reach = memory->gap / 2;
  size_t low = 0;
  for (size_t high = memory->blocks.count; low < high;) {
    size_t middle = (low + high) / 2;
    if (memory->blocks.data[middle].address - reach <= address)
      low = middle + 1;
    else
      high = middle;
  }
  Block *block = low > 0 ? &memory->blocks.data[low - 1] : NULL;
  return block && address < block->address + block->size + reach ? block : NULL;
}

void release(Machine *machine, Block *block) {
  free(block->bytes);
  block->bytes = NULL;
  block->freedAt = currentOp(machine);
  machine->memory.bytesInUse -= block->size + BYTES_OF_RECORD;
  ++machine->memory.freedBlocks;
}

void releaseStack(Machine *machine, size_t count) {
  Memory *memory = &machine->memory;
  while (memory->stack.count > count)
    release(machine, blockAround(memory, memory->stack.data[--memory->stack.count]));
}

static void noteHistory(Machine *machine, const Block *block) {
  if (!block->bytes)
    noteOnEnding(machine, block->freedAt,
                 block->kind == BlockStack ? "its life ended here" : "it was freed here");
  noteOnEnding(machine, block->madeAt,
               block->symbol ? "it is defined here" : "it was allocated here");
}

static const char *describe(const Block *block) {
  static const char *const kinds[] = {"a block", "an argument", "a block on the stack", "a global",
                                      "a function"};
  return kinds[block->kind];
}

Block *heapBlockAt(Machine *machine, uint64_t address) {
  Block *block = blockAround(&machine->memory, address);
  if (block && block->bytes && block->kind <= BlockArgument && block->address == address)
    return block;
  if (!block) {
    endRun(machine, EndedUndefined, CODE("invalid-free"),
           "this frees an address that is in no block, or in one that was freed long ago");
    return NULL;
  }
  if (block->kind > BlockArgument)
    endRun(machine, EndedUndefined, CODE("invalid-free"),
           "this frees %s; only what is allocated on the heap can be freed", describe(block));
  else if (!block->bytes)
    endRun(machine, EndedUndefined, CODE("double-free"),
           "double free: this memory has been freed before");
  else
    endRun(machine, EndedUndefined, CODE("invalid-free"),
           "this frees an address %D bytes into a block, and not its start",
           address - block->address);
  noteHistory(machine, block);
  return NULL;
}

Block *reachBytes(Machine *machine, uint64_t address, uint64_t size, bool isWrite) {
  Block *block = blockAround(&machine->memory, address);
  uint64_t offset = block ? address - block->address : 0;
  bool isInside = block && size <= block->size && offset <= block->size - size;
  if (isInside && block->bytes && !(isWrite && block->isConstant))
    return block;
  if (hasEnded(machine))
    return NULL;
  const char *verb = isWrite ? "writes" : "reads";
  if (!block && address < machine->memory.gap)
    endRun(machine, EndedUndefined, CODE("null-pointer"), "this %s through a null pointer", verb);
  else if (!block)
    endRun(machine, EndedUndefined, CODE("out-of-bounds"),
           "out of bounds: this %s at an address that is in no block, or in one that was freed "
           "long ago",
           verb);
  else if (!block->bytes)
    endRun(machine, EndedUndefined, CODE("use-after-free"), "use after free: this %s %s", verb,
           block->kind == BlockStack ? "stack memory of a call or a scope that has ended"
                                     : "memory that has been freed");
  else if (!isInside)
    endRun(machine, EndedUndefined, CODE("out-of-bounds"),
           "out of bounds: this %s %D byte%s at offset %D of %s of %n", verb, size,
           size == 1 ? "" : "s", offset, describe(block), block->size, "byte");
  else
    endRun(machine, EndedUndefined, CODE("write-to-constant"), "this writes to a constant");
  if (block)
    noteHistory(machine, block);
  return NULL;
}
