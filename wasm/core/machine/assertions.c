#include "core/machine/assertions.h"

#include "core/ir/navigation.h"
#include "core/machine/machine.h"
#include "mlir-c/BuiltinAttributes.h"

static MlirStringRef messageOf(const Instruction *assertion) {
  MlirAttribute message = attributeOf(assertion->op, "msg");
  return message.ptr && mlirAttributeIsAString(message) ? mlirStringAttrGetValue(message)
                                                        : stringRef("");
}

static void runInBounds(Machine *machine, Instruction *assertion, Cell *registers) {
  for (uint32_t i = 0; i < assertion->operandCount; i += 2) {
    const Cell *index = &registers[assertion->operands[i].at];
    uint64_t size = registers[assertion->operands[i + 1].at].low;
    if (index->flaw)
      expectValue(machine, index, "this index comes from");
    else if (index->low >= size)
      endRun(machine, EndedUndefined, CODE("out-of-bounds"),
             "index %D is out of bounds: dimension %d has the size %D", index->low, i / 2, size);
  }
}

static void runSlice(Machine *machine, Instruction *assertion, Cell *registers) {
  for (uint32_t i = 0; i < assertion->operandCount; i += 4) {
    SignedBits offset = signedOperand(assertion, registers, i);
    int64_t size = signedOperand(assertion, registers, i + 1);
    int64_t stride = signedOperand(assertion, registers, i + 2);
    int64_t whole = signedOperand(assertion, registers, i + 3);
    SignedBits last = offset + (((SignedBits)size - 1) * stride);
    if (size < 0 || (size > 0 && (offset < 0 || offset >= whole || last < 0 || last >= whole)))
      endRun(machine, EndedUndefined, CODE("out-of-bounds"),
             "this %S is out of bounds: in dimension %d, of the size %D, it has the offset %D, "
             "the size %D and the stride %D",
             messageOf(assertion), i / 4, whole, (int64_t)offset, size, stride);
  }
}

static void runSameSize(Machine *machine, Instruction *assertion, Cell *registers) {
  if (registers[assertion->a].low != registers[assertion->b].low)
    endRun(machine, EndedUndefined, CODE("shape-mismatch"),
           "%S must be the same, but are %D and %D", messageOf(assertion),
           registers[assertion->a].low, registers[assertion->b].low);
}

/// `detail` is the least that is allowed.
static void runAtLeast(Machine *machine, Instruction *assertion, Cell *registers) {
  int64_t number = signedOperand(assertion, registers, 0);
  if (expectValue(machine, &registers[assertion->a], "this depends on") &&
      number < (int64_t)assertion->detail)
    endRun(machine, EndedUndefined, CODE("undefined-behaviour"), "%S must %s, but is %D",
           messageOf(assertion), assertion->detail ? "be positive" : "not be negative", number);
}

static void runTrue(Machine *machine, Instruction *assertion, Cell *registers) {
  if (expectValue(machine, &registers[assertion->a], "this assertion depends on") &&
      !registers[assertion->a].low)
    endRun(machine, EndedUndefined, CODE("assertion-failed"), "assertion failed: %S",
           messageOf(assertion));
}

bool prepareAssertion(Image *image, Instruction *call) {
  (void)image;
  static const struct {
    const char *name;
    Handler run;
    unsigned operandsPerGroup;
  } assertions[] = {
      {ASSERT_IN_BOUNDS, runInBounds, 2},   {ASSERT_SLICE, runSlice, 4},
      {ASSERT_SAME_SIZE, runSameSize, 2},   {ASSERT_POSITIVE, runAtLeast, 1},
      {ASSERT_NOT_NEGATIVE, runAtLeast, 1}, {ASSERT_TRUE, runTrue, 1},
  };
  MlirStringRef name = mlirStringAttrGetValue(attributeOf(call->op, "intrin"));
  call->detail = stringIs(name, ASSERT_POSITIVE);
  for (size_t i = 0; i < sizeof assertions / sizeof *assertions; ++i)
    if (stringIs(name, assertions[i].name) &&
        call->operandCount % assertions[i].operandsPerGroup == 0)
      call->run = assertions[i].run;
  bool fits = call->run && call->operandCount > 0 && call->resultCells == 0;
  for (uint32_t i = 0; i < call->operandCount; ++i)
    fits &= call->operands[i].form->kind == FormInteger;
  return fits;
}
