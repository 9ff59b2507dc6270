# `cmake -C` runs this file. It makes the changes to the cache that were asked for. Then it points both project()
# hooks at start.cmake, and keeps a user's value in a file.
# CMAKE_PROJECT_INCLUDE_BEFORE fires for the first project() call. CMAKE_PROJECT_<NAME>_INCLUDE_BEFORE serves if a
# variable of the project's hides that one.
include("${CMAKE_CURRENT_LIST_DIR}/settings.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/cache-changes.cmake")
get_property(_sr_hooks GLOBAL PROPERTY _sr_hooks)
foreach(_sr_hook IN LISTS _sr_hooks)
  if(DEFINED "CACHE{${_sr_hook}}"
      AND NOT "$CACHE{${_sr_hook}}" STREQUAL "${CMAKE_CURRENT_LIST_DIR}/start.cmake")
    string(MD5 _sr_key "${_sr_hook}")
    file(WRITE "${CMAKE_CURRENT_LIST_DIR}/hook-${_sr_key}" "$CACHE{${_sr_hook}}")
    set_property(CACHE "${_sr_hook}" PROPERTY VALUE "${CMAKE_CURRENT_LIST_DIR}/start.cmake")
  else()
    set("${_sr_hook}" "${CMAKE_CURRENT_LIST_DIR}/start.cmake" CACHE INTERNAL "")
  endif()
endforeach()
