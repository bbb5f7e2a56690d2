irdl.dialect @vec {
  irdl.type @vector {
    %f32 = irdl.is f32
    %f64 = irdl.is f64
    %element = irdl.any_of(%f32, %f64)
    irdl.parameters(element: %element)
  }

  irdl.operation @add {
    %element = irdl.any
    %vector = irdl.parametric @vec::@vector<%element>
    irdl.operands(lhs: %vector, rhs: %vector)
    irdl.results(sum: %vector)
  }

  irdl.operation @scale {
    %single = irdl.is f32
    %double = irdl.is f64
    %element = irdl.any_of(%double, %single)
    %vector = irdl.parametric @vec::@vector<%element>
    irdl.operands(vector: %vector, factor: %element)
    irdl.results(scaled: %vector)
  }

  irdl.operation @dot {
    %single = irdl.is f32
    %double = irdl.is f64
    %element = irdl.any_of(%double, %single)
    %vector = irdl.parametric @vec::@vector<%element>
    irdl.operands(lhs: %vector, rhs: %vector)
    irdl.results(product: %element)
  }
}
