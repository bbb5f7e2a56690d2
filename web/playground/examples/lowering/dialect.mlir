irdl.dialect @geometry {
  irdl.operation @hypot {
    %f32 = irdl.is f32
    %f64 = irdl.is f64
    // One variable, so all three types are the same.
    %float = irdl.any_of(%f32, %f64)
    irdl.operands(x: %float, y: %float)
    irdl.results(length: %float)
  }
}
