func.func @descending(%items: tensor<?xi32>) -> tensor<?xi32> {
  %sorted = list.sort %items : tensor<?xi32>
  %reversed = list.reverse %sorted : tensor<?xi32>
  return %reversed : tensor<?xi32>
}
