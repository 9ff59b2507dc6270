# CMake traces this file along with the project's files that write others. A trace does not say which directory a
# command ran in, so this tells runtime/cmake/transaction/writes.c what relative paths refer to from here on.

function(_sr_now_in_directory)
endfunction()

function(_sr_mark_trace _sr_binary)
  get_property(_sr_source DIRECTORY "${_sr_binary}" PROPERTY SOURCE_DIR)
  _sr_now_in_directory("${_sr_source}" "${_sr_binary}")
endfunction()

function(_sr_mark_trace_on_enter)
  _sr_mark_trace("${_sr_here}")
endfunction()

function(_sr_mark_trace_on_leave)
  if(_sr_parent)
    _sr_mark_trace("${_sr_parent}")
  else()
    _sr_mark_trace("${_sr_here}")
  endif()
endfunction()

# The time of this file tells which files were written while CMake generated.
function(_sr_mark_end)
  file(TOUCH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/configured")
endfunction()

set_property(GLOBAL APPEND PROPERTY _sr_on_enter _sr_mark_trace_on_enter)
set_property(GLOBAL APPEND PROPERTY _sr_on_leave _sr_mark_trace_on_leave)
set_property(GLOBAL APPEND PROPERTY _sr_on_finish _sr_mark_end)
