#[=======================================================================[.rst:
ScorePRules
-----------

Instruments the build with Score-P, as ``scorep-rules apply`` does, from the first configure on.

A project includes it after its top ``project()`` call, before it adds a subdirectory:

.. code-block:: cmake

  if(PROFILE)
    include(ScorePRules)
  endif()

A user, a preset or a package recipe names this file in ``CMAKE_PROJECT_INCLUDE`` instead.

``SCOREP_RULES_OPTIONS``
  A list of the options of ``scorep-rules apply``, such as ``--scorep;/opt/scorep;--user``. A relative path
  starts at the top source directory.

``ScoreP_ROOT``, ``CMAKE_PREFIX_PATH``
  Without ``--scorep``, these are searched for installations, before the environment.

The site's and the user's rules, the installations and the environment are read in the first configure, and again
whenever the options change. The build works out the plan, and stops if it has an error.
#]=======================================================================]

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Has scorep-rules put the request and the hook into the build tree.
function(_scorep_rules_start)
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "ScorePRules: the generator ${CMAKE_GENERATOR} has no launchers; use Ninja or Makefiles")
  endif()
  string(JOIN ":" roots ${ScoreP_ROOT} ${SCOREP_ROOT} $ENV{ScoreP_ROOT})
  string(JOIN ":" prefixes ${CMAKE_PREFIX_PATH} $ENV{CMAKE_PREFIX_PATH})
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env "ScoreP_ROOT=${roots}" "CMAKE_PREFIX_PATH=${prefixes}"
      "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/@module_to_programs@/scorep-rules"
      in-build start "${CMAKE_BINARY_DIR}" "${CMAKE_SOURCE_DIR}" ${SCOREP_RULES_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" RESULT_VARIABLE status ERROR_VARIABLE messages)
  if(NOT messages STREQUAL "")
    message(NOTICE "${messages}")
  endif()
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "ScorePRules: scorep-rules could not set up the build (${status})")
  endif()
  set(SCOREP_RULES_STARTED_WITH "options ${SCOREP_RULES_OPTIONS}" CACHE INTERNAL "Set by ScorePRules.cmake")
endfunction()

# Sets `wanted` in the caller's scope unless the hook runs already: this file may come once for each project() call,
# and `scorep-rules apply` may have been there first.
function(_scorep_rules_prepare wanted)
  get_property(has_started GLOBAL PROPERTY _scorep_rules_started)
  get_property(is_check GLOBAL PROPERTY IN_TRY_COMPILE)
  if(SCOREP_RULES_APPLIED_PLAN AND SCOREP_RULES_OPTIONS AND CMAKE_CURRENT_BINARY_DIR STREQUAL CMAKE_BINARY_DIR)
    message(WARNING "ScorePRules: SCOREP_RULES_OPTIONS has no effect while the tree has the plan that "
      "`scorep-rules apply` gave it. Remove that with `scorep-rules apply --undo`.")
  endif()
  if(has_started OR is_check OR SCOREP_RULES_APPLIED_PLAN)
    return()
  endif()
  get_property(subdirectories DIRECTORY "${CMAKE_SOURCE_DIR}" PROPERTY SUBDIRECTORIES)
  if(subdirectories)
    message(FATAL_ERROR "ScorePRules must be included by the top CMakeLists.txt, before any add_subdirectory()")
  endif()
  set(home "${CMAKE_BINARY_DIR}/.scorep-rules/apply")
  if(NOT SCOREP_RULES_STARTED_WITH STREQUAL "options ${SCOREP_RULES_OPTIONS}" OR NOT EXISTS "${home}/request"
      OR NOT EXISTS "${home}/plan-2.cmake")
    _scorep_rules_start()
  endif()
  message(STATUS "ScorePRules: the build will be instrumented with Score-P")
  set(${wanted} TRUE PARENT_SCOPE)
endfunction()

_scorep_rules_prepare(_scorep_rules_wanted)
if(_scorep_rules_wanted)
  unset(_scorep_rules_wanted)
  include("${CMAKE_BINARY_DIR}/.scorep-rules/apply/plan-2.cmake")
endif()
cmake_policy(POP)
