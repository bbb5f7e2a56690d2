irdl.dialect @signal {
  irdl.operation @smooth {
    %f32 = irdl.is f32
    irdl.operands(input: %f32)
    irdl.results(output: %f32)
  }
  irdl.operation @noise {
    %f32 = irdl.is f32
    irdl.operands(input: %f32)
    irdl.results(output: %f32)
  }
}
