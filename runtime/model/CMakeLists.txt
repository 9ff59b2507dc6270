find_path(CJSON_INCLUDE_DIR cjson/cJSON.h REQUIRED)
find_library(CJSON_LIBRARY cjson REQUIRED)

add_library(sr_model STATIC
  model.c
  json/document.c json/fields.c json/near_misses.c json/near_names.c
  json/read.c json/read_steps.c json/read_targets.c json/syntax_error.c json/write.c)
target_include_directories(sr_model SYSTEM PUBLIC ${CJSON_INCLUDE_DIR})
target_link_libraries(sr_model PUBLIC sr_domain sr_system ${CJSON_LIBRARY})
