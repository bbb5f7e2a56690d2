// A program's memory. No address is used twice, and blocks lie far apart, so that an address alone
// tells which block a stray or a stale pointer was meant for.

#ifndef MLIR_LAB_CORE_MACHINE_MEMORY_H
#define MLIR_LAB_CORE_MACHINE_MEMORY_H

#include "core/machine/image.h"

typedef enum BlockKind {
  BlockHeap,
  BlockArgument,
  BlockStack,
  BlockGlobal,
  BlockFunction
} BlockKind;

typedef struct Block {
  uint64_t address;
  uint32_t size;
  BlockKind kind;
  /// The bytes, and then a FlawKind for each. Null once it is freed.
  uint8_t *bytes;
  bool isConstant;
  /// For whoever looks for leaks.
  bool isReached;
  MlirOperation madeAt;
  MlirOperation freedAt;
  Symbol *symbol;
} Block;

typedef struct Memory {
  /// In the order of their addresses. Those that were freed long ago are dropped.
  VECTOR(Block) blocks;
  size_t freedBlocks;
  /// The addresses of the blocks on the stack.
  VECTOR(uint64_t) stack;
  uint64_t nextAddress;
  uint64_t lastAddress;
  uint64_t gap;
  /// Registers count too.
  uint64_t bytesInUse;
} Memory;

void memoryStart(Memory *memory, unsigned pointerWidth, unsigned salt);
void memoryDestroy(Memory *memory);

/// These return false or null if the run has ended. A block moves when another is allocated.
bool chargeBytes(Machine *machine, uint64_t bytes);
Block *allocate(Machine *machine, BlockKind kind, uint64_t size);
Block *allocateAligned(Machine *machine, BlockKind kind, uint64_t size, uint64_t alignment);

/// Returns the block that `free` may be given at `address`.
Block *heapBlockAt(Machine *machine, uint64_t address);
void release(Machine *machine, Block *block);

/// Releases all but the first `count` blocks of the stack.
void releaseStack(Machine *machine, size_t count);

/// Returns the block, live or freed, that `address` is in or near; or null.
Block *blockAround(const Memory *memory, uint64_t address);

/// Returns the live block that has these bytes, or ends the run.
Block *reachBytes(Machine *machine, uint64_t address, uint64_t size, bool isWrite);

#endif
