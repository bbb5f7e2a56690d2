irdl.dialect @money {
  irdl.type @cents
  irdl.operation @add {
    %cents = irdl.parametric @money::@cents<>
    irdl.operands(lhs: %cents, rhs: %cents)
    irdl.results(sum: %cents)
  }
  irdl.operation @print {
    %cents = irdl.parametric @money::@cents<>
    irdl.operands(amount: %cents)
  }
}
