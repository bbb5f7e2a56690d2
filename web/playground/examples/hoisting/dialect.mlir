irdl.dialect @crypto {
  irdl.operation @hash {
    %i32 = irdl.is i32
    irdl.operands(input: %i32)
    irdl.results(output: %i32)
  }
}
