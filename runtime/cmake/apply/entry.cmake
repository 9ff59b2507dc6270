# Written by `scorep-rules apply`, and removed by `scorep-rules apply --undo`.
# project() includes this file. It is kept apart from the plan so that the tree still configures
# after .scorep-rules has been deleted.

# A superbuild may have handed its own cache entries, and so this file, to one of its external projects.
if(NOT EXISTS "${CMAKE_BINARY_DIR}/CMakeFiles/scorep-rules-apply.cmake")
  return()
endif()

# The first project() call reads its top-level includes before it has any compiler, which is too early for the plan.
# So this only makes sure that the file is included again at the end of that call, whatever the project is now named.
get_property(_scorep_rules_entered GLOBAL PROPERTY _scorep_rules_announced SET)
set_property(GLOBAL PROPERTY _scorep_rules_announced TRUE)
if(NOT _scorep_rules_entered AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.24
    AND CMAKE_PROJECT_TOP_LEVEL_INCLUDES MATCHES "/scorep-rules-apply[.]cmake(;|$)")
  if(NOT DEFINED CMAKE_PROJECT_${PROJECT_NAME}_INCLUDE)
    set("CMAKE_PROJECT_${PROJECT_NAME}_INCLUDE" "${CMAKE_CURRENT_LIST_FILE}")
  endif()
  unset(_scorep_rules_entered)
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
