irdl.dialect @myint {
  irdl.operation @constant {
    %number = irdl.base "#builtin.integer"
    %i32 = irdl.is i32
    irdl.attributes {"value" = %number}
    irdl.results(%i32)
  }
  irdl.operation @add {
    %i32 = irdl.is i32
    irdl.operands(%i32, %i32)
    irdl.results(%i32)
  }
}
