irdl.dialect @robot {
  irdl.operation @distance {
    %f32 = irdl.is f32
    irdl.operands(from: %f32, to: %f32)
    irdl.results(way: %f32)
  }
  irdl.operation @position {
    %f32 = irdl.is f32
    irdl.results(place: %f32)
  }
  irdl.operation @move {
    %f32 = irdl.is f32
    irdl.operands(way: %f32)
  }
}
