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

def Tune_LoopOp : Tune_Op<"loop",
    [SameOperandsAndResultType]> {
  let summary = "Runs its body `count` times";
  let arguments = (ins Tune_Melody:$start, I32Attr:$count);
  let results = (outs Tune_Melody:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $count `from` $start attr-dict `:` type($start) $body
  }];
}

def Tune_NextOp : Tune_Op<"next",
    [Terminator, HasParent<"LoopOp">]> {
  let summary = "Gives the melody for the next round";
  let arguments = (ins Tune_Melody:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
