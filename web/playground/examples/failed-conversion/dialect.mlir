irdl.dialect @wave {
  irdl.operation @power {
    %float = irdl.any
    irdl.operands(input: %float)
    irdl.results(output: %float)
  }
  irdl.operation @mix {
    %float = irdl.any
    irdl.operands(lhs: %float, rhs: %float)
    irdl.results(output: %float)
  }
}
