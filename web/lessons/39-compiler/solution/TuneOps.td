include "TuneTypes.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Tune_Op<string name, list<Trait> traits = []>
    : Op<Tune_Dialect, name, traits>;

def Tune_NotesOp : Tune_Op<"notes", [Pure]> {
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
    [Pure, SameOperandsAndResultType]> {
  let summary = "The same notes, last first";
  let arguments = (ins Tune_Melody:$input);
  let results = (outs Tune_Melody:$result);
  let assemblyFormat = [{
    $input attr-dict `:` type($input)
  }];
}

def Tune_ShiftOp : Tune_Op<"shift",
    [Pure, SameOperandsAndResultType]> {
  let summary = "Adds `steps` to every note";
  let arguments = (ins Tune_Melody:$input,
                       I32Attr:$steps);
  let results = (outs Tune_Melody:$result);
  let assemblyFormat = [{
    $input `by` $steps attr-dict `:` type($input)
  }];
}

def Tune_JoinOp : Tune_Op<"join", [Pure]> {
  let summary = "One melody, then another";
  let arguments = (ins Tune_Melody:$first,
                       Tune_Melody:$second);
  let results = (outs Tune_Melody:$result);
  let assemblyFormat = [{
    $first `,` $second attr-dict `:`
    type($first) `,` type($second) `->` type($result)
  }];
}

def Tune_MirrorOp : Tune_Op<"mirror",
    [Pure, SameOperandsAndResultType]> {
  let summary = "Turns a melody upside down";
  let arguments = (ins Tune_Melody:$input,
                       I32Attr:$axis);
  let results = (outs Tune_Melody:$result);
  let assemblyFormat = [{
    $input `around` $axis attr-dict `:` type($input)
  }];
}
