irdl.dialect @image {
  irdl.type @image {}

  irdl.operation @show {
    %image = irdl.base @image::@image
    irdl.operands(%image)
  }

  irdl.operation @flip {
    %image = irdl.base @image::@image
    irdl.operands(%image)
    irdl.results(%image)
  }

  irdl.operation @rotate {
    %image = irdl.base @image::@image
    %turns = irdl.base "#builtin.integer"
    irdl.attributes {"turns" = %turns}
    irdl.operands(%image)
    irdl.results(%image)
  }
}
