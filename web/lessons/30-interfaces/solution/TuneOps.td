include "TuneTypes.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Tune_Op<string name, list<Trait> traits = []>
    : Op<Tune_Dialect, name, traits>;

def Tune_Range : OpInterface<"RangeOpInterface"> {
  let cppNamespace = "::tune";
  let methods = [
    InterfaceMethod<
      "The highest note, given that of each operand",
      "int64_t", "getHighest",
      (ins "::llvm::ArrayRef<int64_t>":$operands)>
  ];
}

defvar HasRange = DeclareOpInterfaceMethods<Tune_Range>;

def Tune_NotesOp : Tune_Op<"notes", [Pure, HasRange]> {
  let summary = "A melody, written out";
  let arguments = (ins DenseI32ArrayAttr:$pitches);
  let results = (outs Tune_Melody:$result);
  let assemblyFormat = [{
    $pitches attr-dict `:` type($result)
  }];
}

def Tune_PlayOp : Tune_Op<"play"> {
  let summary = "Plays a melody";
  let arguments = (ins Tune_Melody:$input);
  let assemblyFormat = [{
    $input attr-dict `:` type($input)
  }];
}

def Tune_ReverseOp : Tune_Op<"reverse",
    [Pure, SameOperandsAndResultType, HasRange]> {
  let summary = "The same notes, last first";
  let arguments = (ins Tune_Melody:$input);
  let results = (outs Tune_Melody:$result);
  let assemblyFormat = [{
    $input attr-dict `:` type($input)
  }];
}

def Tune_ShiftOp : Tune_Op<"shift",
    [Pure, SameOperandsAndResultType, HasRange]> {
  let summary = "Adds `steps` to every note";
  let arguments = (ins Tune_Melody:$input,
                       I32Attr:$steps);
  let results = (outs Tune_Melody:$result);
  let assemblyFormat = [{
    $input `by` $steps attr-dict `:` type($input)
  }];
}

def Tune_JoinOp : Tune_Op<"join", [Pure, HasRange]> {
  let summary = "One melody, then another";
  let arguments = (ins Tune_Melody:$first,
                       Tune_Melody:$second);
  let results = (outs Tune_Melody:$result);
  let assemblyFormat = [{
    $first `,` $second attr-dict `:`
    type($first) `,` type($second) `->` type($result)
  }];
}
