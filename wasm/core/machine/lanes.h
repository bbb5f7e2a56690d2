// Ops that compute each lane of a result from those lanes of their operands.

#ifndef MLIR_LAB_CORE_MACHINE_LANES_H
#define MLIR_LAB_CORE_MACHINE_LANES_H

#include "core/machine/machine.h"

typedef enum Opcode {
  OpAdd,
  OpSub,
  OpMul,
  OpAnd,
  OpOr,
  OpXor,
  OpNand,
  OpShl,
  OpLShr,
  OpAShr,
  OpSMax,
  OpSMin,
  OpUMax,
  OpUMin,
  OpAbs,
  OpCtlz,
  OpCttz,
  OpCtpop,
  OpBitReverse,
  OpByteSwap,
  OpFunnelLeft,
  OpFunnelRight,
  OpSAddSat,
  OpUAddSat,
  OpSSubSat,
  OpUSubSat,
  OpCompare,
  OpZeroExtend,
  OpSignExtend,
  OpSecond,
  OpIncrementWrap,
  OpDecrementWrap,
  // These are undefined for some divisors.
  OpUDiv,
  OpURem,
  OpCeilUDiv,
  OpSDiv,
  OpSRem,
  OpCeilSDiv,
  OpFloorSDiv,
  // From here on they involve floats.
  OpFAdd,
  OpFSub,
  OpFMul,
  OpFDiv,
  OpFRem,
  OpFNeg,
  OpFAbs,
  OpCopySign,
  OpFma,
  OpMaxNum,
  OpMinNum,
  OpMaximum,
  OpMinimum,
  OpPowI,
  OpLibm,
  OpFCompare,
  OpIsClass,
  OpFloatToFloat,
  OpRoundAsTold,
  OpSignedToFloat,
  OpUnsignedToFloat,
  OpFloatToSigned,
  OpFloatToUnsigned,
} Opcode;

/// The flags of an instruction: those of overflow or of fast math, and above them its predicate.
enum { NoSignedWrap = 1, NoUnsignedWrap = 2, NoNaNs = 1, NoInfinities = 2, PREDICATE_SHIFT = 8 };

typedef struct Lane {
  const Instruction *instruction;
  Opcode opcode;
  Bits a, b, c;
  bool isPoison;
} Lane;

/// The bits beyond the result's width may be anything.
Bits computeInteger(Lane *lane);
Bits computeFloat(Lane *lane);

/// Whether the exact sum, difference or product does not fit.
bool overflows(Opcode opcode, bool isSigned, const Form *form, Bits a, Bits b);

/// The operands have the form `instruction->from`, and the result `to`. It may end the run.
Cell applyLane(Machine *machine, const Instruction *instruction, Opcode opcode, Cell a, Cell b,
               Cell c);

/// For an instruction whose `detail` is its opcode.
void runLanes(Machine *machine, Instruction *instruction, Cell *registers);

/// Checks that the operands have the lanes of the result, and that floats fit a double.
bool prepareLanes(Image *image, Instruction *instruction);

#endif
