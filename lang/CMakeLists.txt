add_subdirectory(base)
add_subdirectory(syntax)
add_subdirectory(bytecode)
add_subdirectory(compile)
