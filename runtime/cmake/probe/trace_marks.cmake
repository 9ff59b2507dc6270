# CMake traces this file along with the project's files that write others. A trace does not say which directory a
# command ran in, so this tells runtime/cmake/transaction/writes.c what relative paths refer to from here on.

function(_sr_now_in_directory)
endfunction()

function(_sr_mark_trace _sr_binary)
  get_property(_sr_source DIRECTORY "${_sr_binary}" PROPERTY SOURCE_DIR)
  _sr_now_in_directory("${_sr_source}" "${_sr_binary}")
endfunction()
