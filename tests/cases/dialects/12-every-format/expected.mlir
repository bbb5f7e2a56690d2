module {
  func.func @f(%arg0: !wire.bus<8>, %arg1: !wire.bus<4 x 2 of f32>, %arg2: i1, %arg3: complex<f32>) -> (!wire.bus<8>, f32, i8) {
    %0 = wire.tick
    %1 = wire.const #wire.taps<[1, -2]> : i8
    %2 = wire.not %arg0 : <8>
    %3 = wire.and %arg0, %arg0 with<wide> : !wire.bus<8>
    %4 = wire.not %3 : <8>
    %5 = wire.and %arg0, %4 with<fast|wide> : !wire.bus<8>
    %6 = wire.and %arg1, %arg1 {note} : !wire.bus<4 x 2 of f32>
    %7:2 = wire.latch(%2, %6) clock %0 async on fall depth 3 timing <setup = -5, unit = "ns", strict = true> : (!wire.bus<8>, !wire.bus<4 x 2 of f32>) -> (i1, i1)
    wire.latch() reset %arg2 untimed attributes {t = #wire.timing<setup = 1, unit = "", hold = 0, strict = false>} : () -> ()
    wire.bundle %arg1, %arg0 {depth = 2 : i64} : !wire.bus<4 x 2 of f32>, !wire.bus<8>
    %re, %im = wire.split %arg3 [1, 0] : complex<f32>, f32
    return %5, %im, %1 : !wire.bus<8>, f32, i8
  }
  wire.block @one {
  }
  wire.block @"two words" {
    %0 = wire.tick
    wire.end %0 : !wire.clock
  } else {
  }
}
