add_library(sr_system STATIC compiler_cache.c foreground.c process.c quote.c replay.c)
target_link_libraries(sr_system PUBLIC sr_support)
