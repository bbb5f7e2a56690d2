irdl.dialect @image {
  irdl.type @rgb
  irdl.operation @mirror {
    %picture = irdl.base @image::@rgb
    irdl.operands(%picture)
    irdl.results(%picture)
  }
  irdl.operation @blur {
    %picture = irdl.base @image::@rgb
    irdl.operands(%picture)
    irdl.results(%picture)
  }
}
