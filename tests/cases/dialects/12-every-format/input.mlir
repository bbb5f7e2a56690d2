func.func @f(%a: !wire.bus<8>, %b: !wire.bus<4 x 2 of f32>, %r: i1, %z: complex<f32>) -> (!wire.bus<8>, f32, i8) {
  %c = wire.tick
  %k = wire.const #wire.taps<[1, -2]> : i8
  %0 = wire.not %a : <8>
  %1 = wire.not %0 : !wire.bus<8 x 1>
  %or = wire.or %a + %0 : <8>
  %2 = wire.and %1, %or with<wide|fast> : !wire.bus<8>
  %3 = wire.and %b, %b with<none> {note} : !wire.bus<4 x 2 of f32>
  %4:2 = wire.latch(%0, %3) depth 3 on fall clock %c async timing <unit = "ns", strict = true, setup = -5> : (!wire.bus<8>, !wire.bus<4 x 2 of f32>) -> (i1, i1)
  wire.latch() reset %r depth 1 untimed attributes {t = #wire.timing<setup = 1, unit = "", hold = 0, strict = false>} : () -> ()
  %5:2 = wire.split %z [1, 0] : complex<f32>, f32
  return %2, %5#1, %k : !wire.bus<8>, f32, i8
}
wire.block @one {
}
wire.block @"two words" {
  %c = wire.tick
  wire.end %c : !wire.clock
} else {
  wire.end
}
