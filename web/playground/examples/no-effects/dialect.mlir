irdl.dialect @signal {
  irdl.operation @smooth {
    %f32 = irdl.is f32
    irdl.operands(%f32)
    irdl.results(%f32)
  }
  irdl.operation @noise {
    %f32 = irdl.is f32
    irdl.operands(%f32)
    irdl.results(%f32)
  }
}
