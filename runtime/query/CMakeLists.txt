add_library(sr_query STATIC link_graph.c reach.c variables.c)
target_link_libraries(sr_query PUBLIC sr_model)
