func.func @total(%price: !money.cents, %tip: !money.cents) -> !money.cents {
  %sum = "money.add"(%price, %tip) : (!money.cents, !money.cents) -> !money.cents
  "money.print"(%sum) : (!money.cents) -> ()
  return %sum : !money.cents
}
