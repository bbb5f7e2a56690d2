irdl.dialect @image {
  irdl.type @image {}

  irdl.operation @show {
    %image = irdl.base @image::@image
    irdl.operands(image: %image)
  }

  irdl.operation @flip {
    %image = irdl.base @image::@image
    irdl.operands(image: %image)
    irdl.results(flipped: %image)
  }

  irdl.operation @rotate {
    %image = irdl.base @image::@image
    %zero = irdl.is 0 : i32
    %one = irdl.is 1 : i32
    %two = irdl.is 2 : i32
    %three = irdl.is 3 : i32
    %turns = irdl.any_of(%zero, %one, %two, %three)
    irdl.attributes {"turns" = %turns}
    irdl.operands(image: %image)
    irdl.results(rotated: %image)
  }
}
