# Records the variables in the global property _sr_variables, as each directory ends.
#
# Reading them all in every directory would be slow. So each assignment adds its name to the text _sr_touched,
# and a directory reads only the names from _sr_mark on: those assigned since the last directory to end began.
# No other variable can differ between the two.
#
# CMake evaluates the value that it gives to a watch as if it were code, so ${ORIGIN}/lib arrives as /lib. The
# variable itself has the true value, unless it was set in a parent's scope. So whenever a watched variable is
# seen to hold a "$" or a backslash, a record pairs its evaluated form with the true one.

# Sets _sr_evaluated to the text as a watch gets it.
# A macro's arguments are put into its body and then evaluated, just as a watch's are.
macro(_sr_variables_evaluate _sr_text)
  set(_sr_evaluated "${_sr_text}")
endmacro()

# CMake calls this at each access to a watched variable. It records assignments, and who made them.
function(_sr_variables_on_access _sr_name _sr_access _sr_value _sr_file)
  if(_sr_access STREQUAL "MODIFIED_ACCESS" OR _sr_access STREQUAL "REMOVED_ACCESS")
    _sr_begin_records()
    set_property(GLOBAL APPEND_STRING PROPERTY _sr_touched ";${_sr_name}")
    if(_sr_access STREQUAL "REMOVED_ACCESS")
      set(_sr_how "removed")
    elseif(CMAKE_FIND_PACKAGE_NAME AND NOT _sr_file MATCHES "/Find[^/]*$")
      set(_sr_how "package")
    else()
      set(_sr_how "set")
    endif()
    _sr_write("assign${_sr_}${_sr_here}${_sr_}${_sr_name}${_sr_}${_sr_how}${_sr_}${_sr_value}${_sr_}")
  endif()
  if(NOT DEFINED "${_sr_name}") # Under --warn-uninitialized, CMake would warn of the next line.
  elseif("${${_sr_name}}" MATCHES "[$\\]")
    _sr_begin_records()
    _sr_variables_evaluate("${${_sr_name}}")
    _sr_write("exact${_sr_}${_sr_name}${_sr_}${_sr_evaluated}${_sr_}${${_sr_name}}${_sr_}")
  endif()
endfunction()

# An empty variable leaves no trace where it is used. So a rule may ask for NAME_READ_EMPTY, which is set in
# each directory where the project's own code reads NAME while it is empty. Only the probe's code has _sr_.
function(_sr_variables_on_read _sr_name _sr_access _sr_value _sr_file)
  if(NOT _sr_access MATCHES "READ_ACCESS$" OR DEFINED _sr_ OR CMAKE_FIND_PACKAGE_NAME)
    return()
  endif()
  if(NOT DEFINED "${_sr_name}")
  elseif(NOT "${${_sr_name}}" STREQUAL "")
    return()
  endif()
  string(FIND "${_sr_file}" "${CMAKE_ROOT}/" _sr_in_cmake)
  if(NOT _sr_in_cmake EQUAL 0)
    _sr_begin_records()
    _sr_write("assign${_sr_}${_sr_here}${_sr_}${_sr_name}_READ_EMPTY${_sr_}set${_sr_}TRUE${_sr_}")
  endif()
endfunction()

function(_sr_variables_start)
  get_property(_sr_names GLOBAL PROPERTY _sr_variables)
  get_property(_sr_unwatched GLOBAL PROPERTY _sr_unwatched)
  set_property(GLOBAL PROPERTY _sr_touched "${_sr_names}")
  set_property(GLOBAL PROPERTY _sr_mark 0)
  set_property(DIRECTORY "${CMAKE_BINARY_DIR}" PROPERTY _sr_mark 0)
  list(REMOVE_ITEM _sr_names "" ${_sr_unwatched})
  foreach(_sr_name IN LISTS _sr_names)
    variable_watch("${_sr_name}" _sr_variables_on_access)
    if(_sr_name MATCHES "^(.+)_READ_EMPTY$")
      variable_watch("${CMAKE_MATCH_1}" _sr_variables_on_read)
    endif()
  endforeach()
endfunction()

# Notes how long _sr_touched is as a directory begins.
# A directory that subdirs() names begins after its parent has ended, and counts as having begun with it.
function(_sr_variables_enter _sr_parent)
  get_property(_sr_parent_has_ended DIRECTORY "${_sr_parent}" PROPERTY _sr_has_ended)
  if(_sr_parent_has_ended)
    get_property(_sr_mark DIRECTORY "${_sr_parent}" PROPERTY _sr_mark)
  else()
    get_property(_sr_touched GLOBAL PROPERTY _sr_touched)
    string(LENGTH "${_sr_touched}" _sr_mark)
  endif()
  set_property(DIRECTORY PROPERTY _sr_mark ${_sr_mark})
endfunction()

# Records the variables that may have changed since the last directory ended.
# A value that is the cache's counts as no ordinary variable: the cache can change without an assignment.
function(_sr_variables_leave)
  get_property(_sr_touched GLOBAL PROPERTY _sr_touched)
  get_property(_sr_unwatched GLOBAL PROPERTY _sr_unwatched)
  get_property(_sr_mark GLOBAL PROPERTY _sr_mark)
  string(SUBSTRING "${_sr_touched}" ${_sr_mark} -1 _sr_names)
  list(REMOVE_DUPLICATES _sr_names)
  foreach(_sr_name IN ITEMS ${_sr_names} ${_sr_unwatched})
    if(NOT DEFINED "${_sr_name}")
      _sr_write("unset${_sr_}${_sr_name}${_sr_}")
    elseif(DEFINED "CACHE{${_sr_name}}" AND "${${_sr_name}}" STREQUAL "$CACHE{${_sr_name}}")
      _sr_write("unset${_sr_}${_sr_name}${_sr_}")
    else()
      _sr_write("value${_sr_}${_sr_name}${_sr_}${${_sr_name}}${_sr_}")
    endif()
  endforeach()
  get_property(_sr_mark DIRECTORY PROPERTY _sr_mark)
  set_property(GLOBAL PROPERTY _sr_mark "${_sr_mark}")
  set_property(DIRECTORY PROPERTY _sr_has_ended TRUE)
  _sr_write("leave${_sr_}${_sr_here}${_sr_}")
endfunction()

# Makes the watches do nothing.
# A watch cannot be removed, and CMake reads some variables for every target that it generates.
function(_sr_variables_finish)
  macro(_sr_variables_on_access)
  endmacro()
  macro(_sr_variables_on_read)
  endmacro()
endfunction()
