# Stops CMake before it rewrites the build files if a search now ends otherwise than the cache says, as it
# does under other environment modules. The global property _sr_searches lists the cache entries to compare.

# If the cache entry has gone from found to not found or back, notes that in the file "changes" and undoes it.
function(_sr_guard_check _sr_entry)
  get_property(_sr_old GLOBAL PROPERTY "_sr_search_${_sr_entry}")
  set(_sr_new "$CACHE{${_sr_entry}}")
  if(DEFINED "CACHE{${_sr_entry}}" AND ((_sr_old AND NOT _sr_new) OR (_sr_new AND NOT _sr_old)))
    file(APPEND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/changes"
      "  ${_sr_entry} would change from '${_sr_old}' to '${_sr_new}'\n")
    # CMake saves the cache even after an error, and whoever would restore it may have been killed.
    set_property(CACHE "${_sr_entry}" PROPERTY VALUE "${_sr_old}")
  endif()
endfunction()

function(_sr_guard_stop_if_changed)
  if(EXISTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/changes")
    message(FATAL_ERROR "scorep-rules: this environment would change the build tree")
  endif()
endfunction()

# Watches NAME_FOUND, so that a package that was missing and is now found stops CMake before the project acts on it.
function(_sr_guard_on_found _sr_name _sr_access _sr_value)
  if(_sr_access STREQUAL "MODIFIED_ACCESS" AND _sr_value)
    string(REGEX REPLACE "_FOUND$" "_DIR" _sr_entry "${_sr_name}")
    _sr_guard_check("${_sr_entry}")
    _sr_guard_stop_if_changed()
  endif()
endfunction()

# Checks every entry. That has to wait for the end, since projects reuse an entry for one search after another.
function(_sr_guard_finish)
  get_property(_sr_entries GLOBAL PROPERTY _sr_searches)
  foreach(_sr_entry IN LISTS _sr_entries)
    _sr_guard_check("${_sr_entry}")
  endforeach()
  _sr_guard_stop_if_changed()
endfunction()

function(_sr_guard_start)
  set_property(GLOBAL APPEND PROPERTY _sr_on_finish _sr_guard_finish)
  get_property(_sr_entries GLOBAL PROPERTY _sr_searches)
  foreach(_sr_entry IN LISTS _sr_entries)
    get_property(_sr_old GLOBAL PROPERTY "_sr_search_${_sr_entry}")
    if(NOT _sr_old AND _sr_entry MATCHES "^(.+)_DIR$")
      variable_watch("${CMAKE_MATCH_1}_FOUND" _sr_guard_on_found)
    endif()
  endforeach()
endfunction()
_sr_guard_start()
