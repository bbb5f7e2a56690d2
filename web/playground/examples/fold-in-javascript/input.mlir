%a = "myint.constant"() {value = 2 : i32} : () -> i32
%b = "myint.constant"() {value = 3 : i32} : () -> i32
%sum = "myint.add"(%a, %b) : (i32, i32) -> i32
%total = "myint.add"(%sum, %b) : (i32, i32) -> i32
