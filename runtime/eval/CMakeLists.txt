add_library(sr_eval STATIC
  agree.c conflict.c evaluate.c facts.c finish.c flow.c flow_down.c values.c vm.c votes.c world.c)
target_link_libraries(sr_eval PUBLIC sr_bytecode sr_model sr_regex)
