find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_package(Python3 3.8 REQUIRED COMPONENTS Interpreter)

add_subdirectory(unit)
add_subdirectory(fuzz)
add_subdirectory(e2e)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
add_test(NAME manual COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/manual/run
  $<TARGET_FILE_DIR:scorep-rules> ${PROJECT_SOURCE_DIR}/README.md ${pages})
