# Tracing turns on the warnings of some policies that are otherwise silent. In a tree that was configured with
# -Werror=dev they would stop CMake, so there they are turned off again.
if((DEFINED CMAKE_SUPPRESS_DEVELOPER_ERRORS AND NOT CMAKE_SUPPRESS_DEVELOPER_ERRORS)
    OR CMAKE_DIAGNOSTIC_INIT MATCHES "_ERROR")
  foreach(_sr_number RANGE 1000 1399)
    string(REGEX REPLACE "^1(...)$" "CMAKE_POLICY_WARNING_CMP0\\1" _sr_variable "${_sr_number}")
    if(NOT DEFINED "${_sr_variable}")
      set("${_sr_variable}" OFF)
    endif()
  endforeach()
  unset(_sr_variable)
endif()
