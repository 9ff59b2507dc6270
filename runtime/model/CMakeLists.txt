find_path(CJSON_INCLUDE_DIR cjson/cJSON.h REQUIRED)
find_library(CJSON_LIBRARY cjson REQUIRED)

add_library(sr_model STATIC fields.c graph.c json.c model.c reach.c read.c read_targets.c variables.c write.c)
target_include_directories(sr_model SYSTEM PUBLIC ${CJSON_INCLUDE_DIR})
target_link_libraries(sr_model PUBLIC sr_system ${CJSON_LIBRARY})
