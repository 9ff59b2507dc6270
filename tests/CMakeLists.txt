find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)

add_subdirectory(unit)
add_subdirectory(fuzz)
add_subdirectory(e2e)
