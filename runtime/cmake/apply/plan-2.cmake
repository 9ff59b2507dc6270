# Written by scorep-rules. A configure includes this file, and the build depends on it. The scripts that it starts
# lie in a folder on which no build depends, so that they can be replaced without causing a configure.
get_property(_scorep_rules_started GLOBAL PROPERTY _scorep_rules_started)
if(_scorep_rules_started)
elseif(EXISTS "${CMAKE_CURRENT_LIST_DIR}/CMakeTmp/hook.cmake" AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/launcher")
  set_property(GLOBAL PROPERTY _scorep_rules_started TRUE)
  include("${CMAKE_CURRENT_LIST_DIR}/CMakeTmp/hook.cmake")
else()
  message(WARNING "The plan for Score-P has been deleted or damaged, so nothing will be instrumented. "
    "Run `scorep-rules apply` again, or `scorep-rules apply --undo`.")
endif()
unset(_scorep_rules_started)
# End of the plan.
