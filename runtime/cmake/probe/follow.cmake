# Follows CMake into and out of each directory. CMake sets CMAKE_CURRENT_LIST_DIR on the way in, and sets it
# back on the way out, after the directory's deferred calls; at both times the stack holds just one file.
# That is undocumented, so the caller checks the end marker and counts the directories.
#
# The top directory is not always the last to end: CMake reads a directory that the old command subdirs() names
# only after its parent has ended. So the property _sr_is_last starts at the top, and a directory that ends with
# such children still to come hands it to the last of them.
#
# Other scripts add their functions to the global properties _sr_on_enter, _sr_on_leave and _sr_on_finish. Those are
# called as a directory begins, as it ends, and once when the last has ended and CMake is about to generate.

define_property(DIRECTORY PROPERTY _sr_directory INHERITED
  BRIEF_DOCS "The nearest directory that the probe has entered" FULL_DOCS "Its binary directory")

# Calls the functions for one of those events. They can read _sr_here, which is the current binary directory, and
# _sr_parent, which is that of its parent or "".
macro(_sr_follow_announce _sr_event)
  get_property(_sr_listeners GLOBAL PROPERTY _sr_on_${_sr_event})
  foreach(_sr_listener IN LISTS _sr_listeners)
    cmake_language(CALL ${_sr_listener})
  endforeach()
endmacro()

function(_sr_follow_enter)
  get_property(_sr_parent DIRECTORY PROPERTY _sr_directory)
  set_property(DIRECTORY PROPERTY _sr_parent "${_sr_parent}")
  set_property(DIRECTORY PROPERTY _sr_directory "${_sr_here}")
  set_property(DIRECTORY PROPERTY _sr_was_entered TRUE)
  _sr_follow_announce(enter)
endfunction()

function(_sr_follow_leave)
  get_property(_sr_parent DIRECTORY PROPERTY _sr_parent)
  _sr_follow_announce(leave)
  get_property(_sr_is_last DIRECTORY PROPERTY _sr_is_last)
  if(NOT _sr_is_last)
    return()
  endif()
  set(_sr_last "")
  get_property(_sr_children DIRECTORY PROPERTY SUBDIRECTORIES)
  foreach(_sr_child IN LISTS _sr_children)
    if(IS_DIRECTORY "${_sr_child}") # A bracket in a path can keep a list from coming apart.
      get_property(_sr_was_entered DIRECTORY "${_sr_child}" PROPERTY _sr_was_entered)
      if(NOT _sr_was_entered)
        set(_sr_last "${_sr_child}")
      endif()
    endif()
  endforeach()
  if(_sr_last STREQUAL "")
    _sr_follow_announce(finish)
  else()
    set_property(DIRECTORY "${_sr_last}" PROPERTY _sr_is_last TRUE)
  endif()
endfunction()

# CMake calls this at each access to CMAKE_CURRENT_LIST_DIR. It tells entering a directory from leaving one, and
# looks for aliases in each file that CMake starts to read.
function(_sr_on_list_directory _sr_name _sr_access _sr_value _sr_file _sr_stack)
  if(NOT _sr_access STREQUAL "MODIFIED_ACCESS")
    return()
  endif()
  get_property(_sr_recording GLOBAL PROPERTY _sr_variables SET)
  string(FIND ";${_sr_stack}|" ";${_sr_file}|" _sr_on_top)
  if(_sr_recording AND _sr_on_top GREATER_EQUAL 0)
    _sr_aliases_scan("${_sr_file}")
  endif()
  if(_sr_stack MATCHES ";")
    return()
  endif()
  get_property(_sr_here DIRECTORY PROPERTY BINARY_DIR)
  get_property(_sr_entered DIRECTORY PROPERTY _sr_directory)
  if(NOT _sr_here STREQUAL _sr_entered)
    _sr_follow_enter()
  elseif(_sr_file STREQUAL "" OR NOT _sr_here STREQUAL CMAKE_BINARY_DIR)
    # A project that sets the variable itself gets here early. The later records then replace these.
    _sr_follow_leave()
  endif()
endfunction()

# Starts to follow CMake. Directories that were added before the first project() call have been missed.
function(_sr_follow_start)
  set_property(DIRECTORY "${CMAKE_BINARY_DIR}" PROPERTY _sr_directory "${CMAKE_BINARY_DIR}")
  set_property(DIRECTORY "${CMAKE_BINARY_DIR}" PROPERTY _sr_is_last TRUE)
  get_property(_sr_children DIRECTORY "${CMAKE_BINARY_DIR}" PROPERTY SUBDIRECTORIES)
  foreach(_sr_child IN LISTS _sr_children)
    set_property(DIRECTORY "${_sr_child}" PROPERTY _sr_was_entered TRUE)
  endforeach()
  get_property(_sr_here DIRECTORY PROPERTY BINARY_DIR)
  if(NOT _sr_here STREQUAL CMAKE_BINARY_DIR)
    _sr_follow_enter()
  endif()
  variable_watch(CMAKE_CURRENT_LIST_DIR _sr_on_list_directory)
endfunction()
_sr_follow_start()
