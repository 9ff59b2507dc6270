# Written by `scorep-rules apply`, and removed by `scorep-rules apply --undo`.
# project() includes this file. It is kept apart from the plan so that the tree still configures
# after .scorep-rules has been deleted.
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
