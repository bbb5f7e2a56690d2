irdl.dialect @image {
  irdl.type @image {}

  irdl.operation @show {
    %image = irdl.base @image::@image
    irdl.operands(image: %image)
  }
}
