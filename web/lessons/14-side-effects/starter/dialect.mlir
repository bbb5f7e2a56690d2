irdl.dialect @robot {
  irdl.operation @distance {
    %f32 = irdl.is f32
    irdl.operands(%f32, %f32)
    irdl.results(%f32)
  }
  irdl.operation @position {
    %f32 = irdl.is f32
    irdl.results(%f32)
  }
  irdl.operation @move {
    %f32 = irdl.is f32
    irdl.operands(%f32)
  }
}
