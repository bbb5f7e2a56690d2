irdl.dialect @shade {
  irdl.operation @square {
    %f32 = irdl.is f32
    irdl.operands(input: %f32)
    irdl.results(output: %f32)
  }
  irdl.operation @times {
    %f32 = irdl.is f32
    irdl.operands(lhs: %f32, rhs: %f32)
    irdl.results(output: %f32)
  }
}
