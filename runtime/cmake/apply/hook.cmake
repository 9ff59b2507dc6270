# Carries out the plan, which follows as the function _scorep_rules_plan, once the project has made its targets.

# Marks the compiles of `target` in one configuration, or in all if that is "". A definition makes even
# Makefiles compile again when it changes. Ninja gives definitions to Fortran only for preprocessing.
function(_scorep_rules_compile target configuration marker has_fortran)
  if(NOT TARGET "${target}")
    return()
  endif()
  if(NOT configuration STREQUAL "")
    set(option "$<$<STREQUAL:$<CONFIG>,${configuration}>:-D${marker}>")
    set(marker "$<$<STREQUAL:$<CONFIG>,${configuration}>:${marker}>")
  else()
    set(option "-D${marker}")
  endif()
  # Definitions that come from another target bring its marker along. Options follow them, and the last one counts.
  get_property(definitions TARGET "${target}" PROPERTY COMPILE_DEFINITIONS)
  if(definitions MATCHES "TARGET_PROPERTY:")
    set_property(TARGET "${target}" APPEND PROPERTY COMPILE_OPTIONS "${option}")
  endif()
  set_property(TARGET "${target}" APPEND PROPERTY COMPILE_DEFINITIONS "${marker}")
  if(has_fortran AND CMAKE_GENERATOR MATCHES "Ninja")
    set_property(TARGET "${target}" APPEND PROPERTY COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:Fortran>:${option}>")
    set_property(TARGET "${target}" PROPERTY _scorep_rules_preprocesses TRUE)
  endif()
  set_property(TARGET "${target}" PROPERTY _scorep_rules_compiles TRUE)
endfunction()

# The same for its link.
function(_scorep_rules_link target configuration marker language)
  if(TARGET "${target}")
    string(TOUPPER "LINK_FLAGS_${configuration}" property)
    string(REGEX REPLACE "^LINK_FLAGS_$" LINK_FLAGS property "${property}")
    set_property(TARGET "${target}" APPEND_STRING PROPERTY "${property}" " -D${marker}")
    set_property(TARGET "${target}" PROPERTY _scorep_rules_linker ${language})
  endif()
endfunction()

# The configure succeeds, so that scorep-rules can still read the tree, but nothing can be built.
function(_scorep_rules_hold_build targets)
  message(WARNING "The project has changed since Score-P was applied to it. "
    "Run `scorep-rules apply` again before you build, or `scorep-rules apply --undo`.")
  add_custom_target(scorep-rules-stale ALL COMMAND "${launcher}" stale VERBATIM)
  foreach(target IN LISTS targets)
    add_dependencies("${target}" scorep-rules-stale)
  endforeach()
endfunction()

function(_scorep_rules_finish)
  set(home "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(launcher "${home}/launch")
  _scorep_rules_sum_up(state targets)
  _scorep_rules_plan()
  foreach(target IN LISTS targets)
    get_property(compiles TARGET "${target}" PROPERTY _scorep_rules_compiles)
    get_property(linker TARGET "${target}" PROPERTY _scorep_rules_linker)
    if(compiles)
      _scorep_rules_launch_compiles("${target}")
    endif()
    if(linker)
      _scorep_rules_launch_link("${target}" ${linker})
    endif()
  endforeach()

  get_property(refusal GLOBAL PROPERTY _scorep_rules_refusal)
  if("$CACHE{SCOREP_RULES_APPLIED_STATE}" STREQUAL "") # This is the run of `scorep-rules apply`.
    get_property(report GLOBAL PROPERTY _scorep_rules_report)
    file(WRITE "${home}/report" "${report}end\n")
    if(refusal)
      message(FATAL_ERROR "${refusal}")
    endif()
    set(SCOREP_RULES_APPLIED_STATE ${state} CACHE INTERNAL "The project as it was when Score-P was applied")
  elseif(refusal OR NOT state STREQUAL "$CACHE{SCOREP_RULES_APPLIED_STATE}")
    _scorep_rules_hold_build("${targets}")
  endif()
endfunction()

# The project's own deferred calls may still add targets, so this one goes to the back of the queue.
# It gives up in the end, since another call may be doing the same.
function(_scorep_rules_finish_last tries)
  cmake_language(DEFER GET_CALL_IDS waiting)
  if(waiting STREQUAL "" OR tries EQUAL 0)
    _scorep_rules_finish()
  else()
    math(EXPR tries "${tries} - 1")
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _scorep_rules_finish_last ${tries})")
  endif()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _scorep_rules_finish_last 100)
