add_library(sr_launch STATIC
  advice.c alias.c command.c compile.c depfile.c fallback.c front.c header_words.c link.c makefiles.c nvcc.c
  outputs.c preprocess.c stand_in.c update.c value.c)
target_link_libraries(sr_launch PUBLIC sr_domain sr_stored)

# Not installed: scorep-rules carries it inside, and writes it into each tree that a plan is applied to.
add_executable(sr_launcher main.c)
target_link_libraries(sr_launcher PRIVATE sr_launch)
target_link_options(sr_launcher PRIVATE $<$<NOT:$<CONFIG:Debug>>:-s>)
set_target_properties(sr_launcher PROPERTIES OUTPUT_NAME launcher RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
