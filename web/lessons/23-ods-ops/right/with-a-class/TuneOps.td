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

class Tune_MelodyOp<string name, dag inputs>
    : Tune_Op<name, [NoMemoryEffect, AlwaysSpeculatable]> {
  let arguments = inputs;
  let results = (outs Tune_Melody);
}

def Reverse : Tune_MelodyOp<"reverse", (ins Tune_Melody)>;
def Shift : Tune_MelodyOp<"shift", (ins I32Attr:$steps, Tune_Melody:$m)>;
def Join : Tune_MelodyOp<"join", (ins Tune_Melody:$a, Tune_Melody:$b)>;
