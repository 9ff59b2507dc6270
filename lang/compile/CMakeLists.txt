add_library(sr_compile STATIC
  check.c compile.c declare.c emit.c layers.c lets.c lint.c satisfy.c select.c spelling.c strata.c)
target_link_libraries(sr_compile PUBLIC sr_syntax sr_bytecode sr_regex)
