include "TuneTypes.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Tune_Op<string name, list<Trait> traits = []>
    : Op<Tune_Dialect, name, traits>;

def Tune_NotesOp : Tune_Op<"notes", [Pure]> {
  let summary = "A melody, written out";
  let arguments = (ins DenseI32ArrayAttr:$pitches);
  let results = (outs Tune_Melody:$result);
}

def Tune_PlayOp : Tune_Op<"play"> {
  let summary = "Plays a melody";
  let arguments = (ins Tune_Melody:$input);
}

def Tune_ReverseOp : Tune_Op<"reverse", [Pure]> {
  let summary = "The same notes, last first";
  let arguments = (ins Tune_Melody:$input);
  let results = (outs Tune_Melody:$result);
}

def Tune_ShiftOp : Tune_Op<"shift", [Pure]> {
  let summary = "Adds `steps` to every note";
  let arguments = (ins Tune_Melody:$input,
                       I32:$steps);
  let results = (outs Tune_Melody:$result);
}

def Tune_JoinOp : Tune_Op<"join", [Pure]> {
  let summary = "One melody, then another";
  let arguments = (ins Tune_Melody:$first,
                       Tune_Melody:$second);
  let results = (outs Tune_Melody:$result);
}
