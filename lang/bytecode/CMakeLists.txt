add_library(sr_bytecode STATIC disassemble.c names.c opcodes.c option.c program.c setting.c verify.c)
target_link_libraries(sr_bytecode PUBLIC sr_domain)
