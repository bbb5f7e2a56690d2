irdl.dialect @crypto {
  irdl.operation @hash {
    %i32 = irdl.is i32
    irdl.operands(%i32)
    irdl.results(%i32)
  }
}
