irdl.dialect @myint {
  irdl.operation @constant {
    %number = irdl.base "#builtin.integer"
    %i32 = irdl.is i32
    irdl.attributes {"value" = %number}
    irdl.results(cst: %i32)
  }
  irdl.operation @add {
    %i32 = irdl.is i32
    irdl.operands(lhs: %i32, rhs: %i32)
    irdl.results(res: %i32)
  }
}
