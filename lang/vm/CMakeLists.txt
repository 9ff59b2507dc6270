add_library(sr_vm STATIC compare.c effect.c vm.c)
target_link_libraries(sr_vm PUBLIC sr_bytecode PRIVATE sr_regex)
