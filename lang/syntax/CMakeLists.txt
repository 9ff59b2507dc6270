find_package(BISON 3.0.4 REQUIRED)
find_package(FLEX 2.5.37 REQUIRED)

bison_target(parser parser.y ${CMAKE_CURRENT_BINARY_DIR}/parser.c
  DEFINES_FILE ${CMAKE_CURRENT_BINARY_DIR}/parser.h
  COMPILE_FLAGS "-Werror=conflicts-sr -Werror=conflicts-rr")
flex_target(lexer lexer.l ${CMAKE_CURRENT_BINARY_DIR}/lexer.c)
add_flex_bison_dependency(lexer parser)
# Older releases of flex and bison write code that draws these.
set_source_files_properties(${FLEX_lexer_OUTPUTS} ${BISON_parser_OUTPUT_SOURCE} PROPERTIES COMPILE_OPTIONS
  "-Wno-missing-prototypes;-Wno-sign-compare;-Wno-unused-parameter;-Wno-unused-but-set-variable")

add_library(sr_syntax STATIC
  format.c line_ends.c nodes.c operands.c parse.c reader.c soft_keywords.c tree.c unexpected.c
  ${BISON_parser_OUTPUTS} ${FLEX_lexer_OUTPUTS})
target_include_directories(sr_syntax SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sr_syntax PUBLIC sr_domain)
