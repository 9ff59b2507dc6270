add_library(sr_regex STATIC automaton.c bytes.c match.c parse.c)
target_link_libraries(sr_regex PUBLIC sr_support)
