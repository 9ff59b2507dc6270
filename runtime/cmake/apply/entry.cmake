# Written by `scorep-rules apply`, and removed by `scorep-rules apply --undo`.
# project() includes this file. It is kept apart from the plan so that the tree still configures
# after .scorep-rules has been deleted.

# A superbuild may have handed its own cache entries, and so this file, to one of its external projects.
if(NOT EXISTS "${CMAKE_BINARY_DIR}/CMakeFiles/scorep-rules-apply.cmake")
  return()
endif()

# The first project() call reads this file before it has a name or a compiler, which is too early for the plan. So this
# only makes sure that the file is included again at the end of that call, whatever the project is now named. The call
# looks at CMAKE_PROJECT_INCLUDE just before it includes CMAKE_PROJECT_<name>_INCLUDE.
if(NOT DEFINED PROJECT_BINARY_DIR)
  function(_scorep_rules_take_named_hook)
    get_property(_scorep_rules_entered GLOBAL PROPERTY _scorep_rules_entered SET)
    if(NOT _scorep_rules_entered AND DEFINED PROJECT_BINARY_DIR AND NOT DEFINED "CMAKE_PROJECT_${PROJECT_NAME}_INCLUDE")
      set("CMAKE_PROJECT_${PROJECT_NAME}_INCLUDE" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" PARENT_SCOPE)
    endif()
  endfunction()
  variable_watch(CMAKE_PROJECT_INCLUDE _scorep_rules_take_named_hook)
  return()
endif()

get_property(_scorep_rules_entered GLOBAL PROPERTY _scorep_rules_entered SET)
if(SCOREP_RULES_APPLIED_PLAN AND NOT _scorep_rules_entered)
  set_property(GLOBAL PROPERTY _scorep_rules_entered TRUE)
  set(_scorep_rules_plan "${CMAKE_BINARY_DIR}/.scorep-rules/apply/${SCOREP_RULES_APPLIED_PLAN}")
  set(_scorep_rules_entered "")
  if(EXISTS "${_scorep_rules_plan}")
    file(READ "${_scorep_rules_plan}" _scorep_rules_entered)
  endif()
  if(_scorep_rules_entered MATCHES "\n# End of the plan.\n$")
    include("${_scorep_rules_plan}")
  else()
    message(WARNING "The plan for Score-P has been deleted or damaged, so nothing will be instrumented. "
      "Run `scorep-rules apply` again, or `scorep-rules apply --undo`.")
  endif()
  unset(_scorep_rules_plan)
endif()
unset(_scorep_rules_entered)

foreach(_scorep_rules_chained IN LISTS SCOREP_RULES_APPLIED_CHAINED)
  include("${_scorep_rules_chained}")
endforeach()
