#include "core/syntax/spellings.h"

#define SAME(place, owners, theirs, ours) {place, owners, theirs, ours, NULL}
#define RESPELL(theirs, ours) SAME(ANYWHERE, NULL, theirs, ours)
#define EXPLAIN(place, owners, theirs, remark) {place, owners, theirs, NULL, remark}
#define KEEP(place, owners, theirs) {place, owners, theirs, NULL, NULL}
#define LATER(place, owners, theirs, fact, advice) \
  EXPLAIN(place, owners, theirs, "this is MLIR 19, and " fact advice)
#define OMIT(place, owners, theirs, what) \
  {place, owners, theirs, "", \
   "MLIR 19 lacks " what ", which only code generation reads; it is left out"}

#define ONLY_A_PROMISE "; it only allows more optimisation, so you can delete it"
#define NO_STD_CONSTANT \
  "this is MLIR 19, which has no 'std' dialect for 'constant'; write 'arith.constant'"
#define CALLS "llvm.call llvm.invoke llvm.call_intrinsic"
#define WRAPPING "llvm.add llvm.sub llvm.mul llvm.shl"
#define ACCESSES "llvm.load llvm.store llvm.atomicrmw llvm.cmpxchg"
#define DIVISIONS \
  "llvm.sdiv llvm.udiv llvm.ashr llvm.lshr arith.divsi arith.divui arith.shrsi arith.shrui"
#define PRODUCTS "linalg.matmul linalg.batch_matmul linalg.batch_reduce_matmul"
#define WINOGRAD \
  "linalg.winograd_filter_transform linalg.winograd_input_transform " \
  "linalg.winograd_output_transform"
#define CONSTRAINTS \
  "apply_native_constraint pdl.apply_native_constraint pdl_interp.apply_constraint"
#define STRUCTORS "llvm.mlir.global_ctors llvm.mlir.global_dtors"
#define FLAGS "llvm.module_flags [ $list? ]"
#define GENERIC_FLAGS "\"llvm.module_flags\" ( ) < $entries > : ( ) -> ( )"
#define LAYOUTS "#dlti.dl_spec #dlti.target_device_spec"

#define MAPS(dimensions, a, b, c) \
  "indexing_maps = [ affine_map<(" dimensions ")->(" a ")> , affine_map<(" dimensions ")->(" b \
  ")> , affine_map<(" dimensions ")->(" c ")> ]"
#define PRODUCT(names, maps, ours) RESPELL(names " " maps, ours)
#define GENERIC_PRODUCT(name, maps, ours) \
  RESPELL("\"" name "\" ( $value* ) < { " maps " , $list } >", "\"" ours "\"($1) <{$2}>")
#define MATMUL(a, b) MAPS("m,n,k", a, b, "m,n")
#define BATCH_MATMUL(a, b) MAPS("b,m,n,k", a, b, "b,m,n")
#define BATCH_REDUCE MAPS("b,m,n,k", "b,m,k", "b,k,n", "m,n")

#define ELEMENTWISE(kinds, ours) \
  RESPELL("linalg.elementwise kind? =? #linalg.elementwise_kind? < " kinds " >", ours)
#define MAP_WITH_INIT(inputs, arguments, ours) \
  RESPELL("linalg.map ins ( " inputs " : $list ) outs $term $entries? ( " arguments " , $entry )", \
          ours)

// clang-format off
static const Spelling table[] = {
  // The generic form states both types, and the verifier then compares them.
  RESPELL("bufferization.to_tensor $value restrict? writable? $entries? : $term to $term",
          "\"bufferization.to_tensor\"($1) {$2, $3, $4} : ($5) -> $6"),
  RESPELL("bufferization.to_buffer|bufferization.to_memref $value read_only? $entries? : $term to $term",
          "\"bufferization.to_memref\"($2) {$3, $4} : ($5) -> $6"),
  RESPELL("bufferization.to_buffer $value", "bufferization.to_memref $1"),
  RESPELL("\"bufferization.to_buffer\" ( $value )", "\"bufferization.to_memref\"($1)"),

  RESPELL("linalg.pack $value", "tensor.pack $1"),
  RESPELL("linalg.unpack $value", "tensor.unpack $1"),
  RESPELL("\"linalg.pack\" ( $value* )", "\"tensor.pack\"($1)"),
  RESPELL("\"linalg.unpack\" ( $value* )", "\"tensor.unpack\"($1)"),
  PRODUCT("linalg.matmul|linalg.contract", MATMUL("m,k", "k,n"), "linalg.matmul"),
  PRODUCT("linalg.matmul|linalg.contract", MATMUL("k,m", "k,n"), "linalg.matmul_transpose_a"),
  PRODUCT("linalg.matmul|linalg.contract", MATMUL("m,k", "n,k"), "linalg.matmul_transpose_b"),
  PRODUCT("linalg.batch_matmul|linalg.contract", BATCH_MATMUL("b,m,k", "b,k,n"), "linalg.batch_matmul"),
  PRODUCT("linalg.batch_matmul|linalg.contract", BATCH_MATMUL("b,k,m", "b,k,n"), "linalg.batch_matmul_transpose_a"),
  PRODUCT("linalg.batch_matmul|linalg.contract", BATCH_MATMUL("b,m,k", "b,n,k"), "linalg.batch_matmul_transpose_b"),
  PRODUCT("linalg.batch_reduce_matmul|linalg.contract", BATCH_REDUCE, "linalg.batch_reduce_matmul"),
  GENERIC_PRODUCT("linalg.matmul", MATMUL("k,m", "k,n"), "linalg.matmul_transpose_a"),
  GENERIC_PRODUCT("linalg.matmul", MATMUL("m,k", "n,k"), "linalg.matmul_transpose_b"),
  GENERIC_PRODUCT("linalg.batch_matmul", BATCH_MATMUL("b,k,m", "b,k,n"), "linalg.batch_matmul_transpose_a"),
  GENERIC_PRODUCT("linalg.batch_matmul", BATCH_MATMUL("b,m,k", "b,n,k"), "linalg.batch_matmul_transpose_b"),
  SAME(IN_PROPERTIES, "linalg.matmul", MATMUL("m,k", "k,n"), ""),
  SAME(IN_PROPERTIES, "linalg.batch_matmul", BATCH_MATMUL("b,m,k", "b,k,n"), ""),
  SAME(IN_PROPERTIES, "linalg.batch_reduce_matmul", BATCH_REDUCE, ""),
  LATER(IN_OPERATION, PRODUCTS, "indexing_maps =", "only later releases give this op indexing maps", "; use linalg.generic"),
  LATER(IN_PROPERTIES, PRODUCTS, "indexing_maps =", "only later releases give this op indexing maps", "; use linalg.generic"),
  LATER(ANYWHERE, NULL, "linalg.elementwise kind? =? $term indexing_maps", "its elementwise ops take no indexing maps", "; use linalg.generic"),
  ELEMENTWISE("abs|add|ceil|div|div_unsigned|erf|exp|floor|log|mul|negf|powf|reciprocal|round|rsqrt|select|sqrt|square|sub|tanh", "linalg.$4"),
  ELEMENTWISE("max_signed", "linalg.max"),
  ELEMENTWISE("min_signed", "linalg.min"),
  // The body's last argument stands for the output. If it is used, it is undefined in 19.
  RESPELL("linalg.map outs $term $entries? ( $entry )", "linalg.map outs $1 {$2} ()"),
  MAP_WITH_INIT("$value", "$entry", "linalg.map ins($1 : $2) outs $3 {$4} ($5)"),
  MAP_WITH_INIT("$value , $value", "$entry , $entry", "linalg.map ins($1, $2 : $3) outs $4 {$5} ($6, $7)"),
  MAP_WITH_INIT("$value , $value , $value", "$entry , $entry , $entry", "linalg.map ins($1, $2, $3 : $4) outs $5 {$6} ($7, $8, $9)"),
  SAME(IN_OPERATION, WINOGRAD, "fmr ( F_2_3 )", "m(2) r(3)"),
  SAME(IN_OPERATION, WINOGRAD, "fmr ( F_4_3 )", "m(4) r(3)"),
  SAME(IN_OPERATION, WINOGRAD, "fmr ( F_2_5 )", "m(2) r(5)"),
  SAME(IN_PROPERTIES, WINOGRAD, "fmr = 0 : i32", "m = 2, r = 3"),
  SAME(IN_PROPERTIES, WINOGRAD, "fmr = 1 : i32", "m = 4, r = 3"),
  SAME(IN_PROPERTIES, WINOGRAD, "fmr = 2 : i32", "m = 2, r = 5"),

  // The result is the operand, as is that of a cast to the same type.
  RESPELL("= memref.assume_alignment $value , $number $entries? : $term",
          "= memref.cast $1 : $4 to $4 memref.assume_alignment $1, $2 {$3} : $4"),
  RESPELL("= \"memref.assume_alignment\" ( $value ) < $entries > $entries? : ( $term ) -> $4",
          "= memref.cast $1 : $4 to $4 \"memref.assume_alignment\"($1) <{$2}> {$3} : ($4) -> ()"),
  SAME(IN_OPERATION, "memref.alloc memref.alloca memref.realloc memref.global", "alignment = $number $entries?", "{alignment = $1, $2}"),
  SAME(IN_OPERATION, "memref.load memref.store", "nontemporal ( $term ) $entries?", "{nontemporal = $1, $2}"),
  LATER(IN_OPERATION, "memref.load memref.store", "alignment|invariant (", "this clause came later", ONLY_A_PROMISE),

  RESPELL("\"affine.if\" ( $value* ) < $entries > $term $entries?", "\"affine.if\"($1) $3 {$2, $4}"),
  LATER(IN_OPERATION, "affine.delinearize_index", "into ( $value* ,? $number", "numbers in the basis came with 20", "; give values, from arith.constant"),
  LATER(IN_PROPERTIES, "affine.delinearize_index", "static_basis", "numbers in the basis came with 20", "; give values, from arith.constant"),

  SAME(IN_OPERATION, "arith.trunci", "< { overflowFlags = #arith.overflow < none > } >", ""),
  SAME(IN_OPERATION, "llvm.trunc", "< { overflowFlags = 0 : i32 } >", ""),
  LATER(IN_OPERATION, "arith.trunci llvm.trunc", "overflow <", "a truncation has no overflow flag yet", ONLY_A_PROMISE),
  LATER(IN_PROPERTIES, "arith.trunci llvm.trunc", "overflowFlags", "a truncation has no overflow flag yet", ONLY_A_PROMISE),
  LATER(IN_OPERATION, DIVISIONS, "exact", "'exact' came later", ONLY_A_PROMISE),
  LATER(IN_PROPERTIES, DIVISIONS, "isExact", "'isExact' came later", ONLY_A_PROMISE),
  LATER(IN_OPERATION, "cf.cond_br", "weights (", "'weights' came with 21", ONLY_A_PROMISE),
  LATER(IN_OPERATION, "scf.for", "unsigned", "'unsigned' came with 22", "; 19 compares the bounds as signed"),
  LATER(IN_PROPERTIES, "scf.for", "unsignedCmp", "'unsignedCmp' came with 22", "; 19 compares the bounds as signed"),
  LATER(IN_OPERATION, "scf.execute_region", "no_inline", "'no_inline' came with 22", ""),

  SAME(IN_OPERATION, CONSTRAINTS, "is_negated = true|false : $term* $entries?", ": $2 {isNegated = $1, $3}"),
  SAME(IN_OPERATION, CONSTRAINTS, "is_negated = true|false $entries?", "{isNegated = $1, $2}"),

  OMIT(IN_PARAMETERS, LAYOUTS, "\"dlti.mangling_mode\" = $entry", "dlti.mangling_mode"),
  OMIT(IN_PARAMETERS, LAYOUTS, "\"dlti.legal_int_widths\" = $entry", "dlti.legal_int_widths"),
  OMIT(IN_PARAMETERS, LAYOUTS, "\"dlti.function_pointer_alignment\" = $entry", "dlti.function_pointer_alignment"),
  SAME(IN_PARAMETERS, LAYOUTS, "$term = $entry", "#dlti.dl_entry<$1, $2>"),
  SAME(IN_PARAMETERS, "#dlti.target_system_spec", "$string =", "$1 :"),

  SAME(IN_PARAMETERS, "loc", ": $number to $number? : $number", ": $1"),
  RESPELL("vector < $number x !llvm.ptr < $number > >", "!llvm.vec<$1 x ptr<$2>>"),
  RESPELL("vector < $number x !llvm.ptr >", "!llvm.vec<$1 x ptr>"),
  RESPELL("vector < [ $number ] x !llvm.ptr >", "!llvm.vec<? x $1 x ptr>"),

  KEEP(IN_OPERATION, ACCESSES, "< {"),
  SAME(IN_OPERATION, ACCESSES, "< $list > $entries? :", "{$1, $2} :"),
  SAME(IN_PROPERTIES, WRAPPING, "overflowFlags = 0 : i32", ""),
  SAME(IN_PROPERTIES, WRAPPING, "overflowFlags = 1 : i32", "overflowFlags = #llvm.overflow<nsw>"),
  SAME(IN_PROPERTIES, WRAPPING, "overflowFlags = 2 : i32", "overflowFlags = #llvm.overflow<nuw>"),
  SAME(IN_PROPERTIES, WRAPPING, "overflowFlags = 3 : i32", "overflowFlags = #llvm.overflow<nsw, nuw>"),
  SAME(IN_PROPERTIES, "llvm.getelementptr", "noWrapFlags = 0 : i32", ""),
  SAME(IN_PROPERTIES, "llvm.getelementptr", "noWrapFlags = 3 : i32", "inbounds"),
  SAME(IN_OPERATION, "llvm.getelementptr", "inbounds | nusw $value", "inbounds $1"),
  LATER(IN_PROPERTIES, "llvm.getelementptr", "noWrapFlags", "of these flags it has only 'inbounds'", ""),
  LATER(IN_OPERATION, "llvm.getelementptr", "nuw|nusw", "'nuw' and 'nusw' came with 21", "; they only allow more optimisation, so you can delete them"),
  LATER(IN_OPERATION, "llvm.or", "disjoint", "'disjoint' came with 20", ONLY_A_PROMISE),
  LATER(IN_PROPERTIES, "llvm.or", "isDisjoint", "'isDisjoint' came with 20", ONLY_A_PROMISE),
  LATER(IN_OPERATION, "llvm.zext llvm.uitofp", "nneg", "'nneg' came with 20", ONLY_A_PROMISE),
  LATER(IN_PROPERTIES, "llvm.zext llvm.uitofp", "nonNeg", "'nonNeg' came with 20", ONLY_A_PROMISE),
  LATER(IN_OPERATION, ACCESSES " llvm.inttoptr", "dereferenceable|invariant_group", "this clause came later", ONLY_A_PROMISE),

  SAME(IN_PROPERTIES, CALLS " llvm.intr.assume", "op_bundle_sizes = array < i32 >", ""),
  SAME(IN_PROPERTIES, CALLS " llvm.intr.assume", "op_bundle_tags = [ ]", ""),
  SAME(IN_PROPERTIES, "llvm.call llvm.call_intrinsic", "operandSegmentSizes = array < i32 : $number , 0 >", ""),
  SAME(IN_PROPERTIES, "llvm.invoke", "operandSegmentSizes = array < i32 : $number , $number , $number , 0 >", "operandSegmentSizes = array<i32: $1, $2, $3>"),
  LATER(IN_PROPERTIES, CALLS " llvm.intr.assume", "op_bundle_sizes", "operand bundles came with 20", ""),
  LATER(IN_OPERATION, CALLS " llvm.intr.assume", "[ $string (", "operand bundles came with 20", ""),
  LATER(IN_OPERATION, CALLS, "( $term* {", "attributes on a call's arguments came with 21", ""),
  LATER(IN_OPERATION, CALLS, "-> ( $term {", "attributes on a call's results came with 21", ""),
  LATER(IN_PROPERTIES, CALLS, "arg_attrs|res_attrs", "attributes on a call's arguments and results came with 21", ""),
  SAME(IN_OPERATION, "llvm.call_intrinsic", "$entries : $term -> $term", ": $2 -> $3 {$1}"),
  SAME(IN_PROPERTIES, "llvm.inline_asm", "tail_call_kind = #llvm.tailcallkind < none >", ""),
  RESPELL("llvm.intr.assume $value : i1 $entries?", "\"llvm.intr.assume\"($1) {$2} : (i1) -> ()"),
  RESPELL("llvm.intr.trap|llvm.intr.debugtrap $entries?", "\"$1\"() {$2} : () -> ()"),
  RESPELL("llvm.intr.ubsantrap < $entries > $entries?", "\"llvm.intr.ubsantrap\"() <{$1}> {$2} : () -> ()"),
  RESPELL("llvm.intr.stepvector :", "llvm.intr.experimental.stepvector :"),
  // A size of -1 is the whole object.
  RESPELL("llvm.intr.lifetime.start|llvm.intr.lifetime.end $value", "$1 -1, $2"),
  RESPELL("\"llvm.intr.lifetime.start\"|\"llvm.intr.lifetime.end\" ( $value ) :", "$1($2) <{size = -1}> :"),

  SAME(IN_OPERATION, STRUCTORS, "ctors|dtors = $term , priorities = $term , data = [ #llvm.zero* ] $entries?", "{$1 = $2, priorities = $3, $5}"),
  SAME(IN_ATTRIBUTES, STRUCTORS, "data = [ #llvm.zero* ]", ""),
  SAME(IN_ATTRIBUTES, "llvm.func", "memory_effects =", "memory ="),
  SAME(IN_ATTRIBUTES, "llvm.mlir.global", "dbg_exprs = [ $entry ]", "dbg_expr = $1"),
  LATER(IN_PROPERTIES, "llvm.mlir.global", "externally_initialized", "'externally_initialized' came with 20", ""),
  // Later releases divide `other` and `inaccessibleMem` further.
  SAME(IN_PARAMETERS, "#llvm.memory_effects",
       "other = $term , argMem = $term , inaccessibleMem = $term , errnoMem = $1 , targetMem0 = $3 , targetMem1 = $3",
       "other = $1, argMem = $2, inaccessibleMem = $3"),
  LATER(IN_PARAMETERS, "#llvm.memory_effects", "errnoMem", "errnoMem is still part of 'other', and targetMem of 'inaccessibleMem'", ""),
  SAME(IN_PARAMETERS, "#llvm.di_composite_type", "recId = distinct $term < > , isRecSelf = true", "tag = DW_TAG_null, recId = distinct$1<>"),
  OMIT(IN_ATTRIBUTES, "llvm.func", "uwtable_kind = $entry", "uwtable_kind"),
  OMIT(ANYWHERE, NULL, FLAGS " loc $term", "llvm.module_flags"),
  OMIT(ANYWHERE, NULL, FLAGS, "llvm.module_flags"),
  OMIT(ANYWHERE, NULL, GENERIC_FLAGS " loc $term", "llvm.module_flags"),
  OMIT(ANYWHERE, NULL, GENERIC_FLAGS, "llvm.module_flags"),

  LATER(ANYWHERE, NULL, "f4E2M1FN|f6E2M3FN|f6E3M2FN|f8E3M4|f8E8M0FNU|"
                        "xf4E2M1FN|xf6E2M3FN|xf6E3M2FN|xf8E3M4|xf8E8M0FNU", "this type of float came with 20", ""),
  LATER(ANYWHERE, NULL,
        "#dlti.map|#llvm.address_space|#llvm.blockaddress|#llvm.blocktag|#llvm.constant_range|#llvm.dependent_libraries|"
        "#llvm.dereferenceable|#llvm.di_annotation|#llvm.di_common_block|#llvm.di_generic_subrange|#llvm.di_imported_entity|"
        "#llvm.mlir.workgroup_attribution|#llvm.mmra_tag|#llvm.target|#llvm.vec_type_hint",
        "this attribute came later", ""),
  LATER(IN_PARAMETERS, "#llvm.di_compile_unit #llvm.di_local_variable #llvm.di_subprogram",
        "annotations|flags|isRecSelf|recId|retainedNodes|splitDebugFilename =", "this part of the debug information came later", ""),

  // Earlier releases. In a function, upstream takes `constant` for `func.constant`.
  EXPLAIN(ANYWHERE, NULL, "constant -? $number", NO_STD_CONSTANT),
  EXPLAIN(ANYWHERE, NULL, "constant dense|false|true", NO_STD_CONSTANT),
  KEEP(IN_PARAMETERS, "!llvm.ptr", "$number"),
  EXPLAIN(IN_PARAMETERS, "!llvm.ptr", "$term", "this is MLIR 19, and pointers have had no element type since 18; write '!llvm.ptr'"),
  EXPLAIN(ANYWHERE, NULL, "!llvm.i1|!llvm.i8|!llvm.i16|!llvm.i32|!llvm.i64|!llvm.half|!llvm.float|!llvm.double",
          "this is MLIR 19, whose llvm dialect uses the builtin types, such as i32 and f32"),
  EXPLAIN(IN_OPERATION, "tensor.expand_shape memref.expand_shape", "tensor.expand_shape|memref.expand_shape $value $term $entries? :",
          "this is the syntax of MLIR 18 and earlier; 19 also wants the result's sizes, as in 'output_shape [2, %n]'"),
  EXPLAIN(IN_PARAMETERS, "memref", "offset : $term , strides",
          "this is MLIR 19, which writes this layout as 'strided<[strides], offset: n>'"),
  EXPLAIN(ANYWHERE, NULL, "type i1|i8|i16|i32|i64|f32|f64|index|memref|tensor|tuple|vector|!llvm.ptr|!llvm.struct",
          "this is MLIR 19, whose type aliases have no keyword 'type'; delete it"),
};
// clang-format on

const SpellingTable spellings = {table, sizeof table / sizeof *table};
