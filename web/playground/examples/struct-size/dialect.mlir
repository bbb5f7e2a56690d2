irdl.dialect @c {
  irdl.operation @sizeof {
    %struct = irdl.base "!llvm.struct"
    %i64 = irdl.is i64
    irdl.attributes {"type" = %struct}
    irdl.results(size: %i64)
  }
}
