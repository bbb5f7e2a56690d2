irdl.dialect @image {
  irdl.type @rgb
  irdl.operation @mirror {
    %picture = irdl.base @image::@rgb
    irdl.operands(input: %picture)
    irdl.results(output: %picture)
  }
  irdl.operation @blur {
    %picture = irdl.base @image::@rgb
    irdl.operands(input: %picture)
    irdl.results(output: %picture)
  }
}
