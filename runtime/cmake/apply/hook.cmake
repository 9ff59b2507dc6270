# The hook of an applied plan, which runs in every configure. It knows nothing of the plan itself. It has the probe
# record the project, puts the launcher in front of every command, and adds the build's first step, which works out
# the plan from that recording. runtime/stored/folder.h lists the files.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# Sets the caller's _sr_home to the plan's folder, and _sr_launcher to the launcher in it.
macro(_sr_locate_home)
  set(_sr_home "${CMAKE_BINARY_DIR}/.scorep-rules/apply")
  set(_sr_launcher "${_sr_home}/launcher")
endmacro()

# Adds an entry to the file that build_rules.c reads.
function(_sr_tell _sr_kind _sr_name _sr_value)
  string(ASCII 31 30 _sr_)
  set_property(GLOBAL APPEND_STRING PROPERTY _sr_build_rules "${_sr_kind}${_sr_}${_sr_name}${_sr_}${_sr_value}${_sr_}")
endfunction()

# The project's own rules may have come to read other variables, which the probe must know before it starts.
# Whatever goes wrong here, the build's first step reports. An edit to those rules alone causes no configure, since
# in a project that writes the date into a header that would rebuild everything.
function(_sr_follow_project_rules)
  _sr_locate_home()
  if(EXISTS "${CMAKE_SOURCE_DIR}/scorep.rules")
    execute_process(COMMAND "${_sr_launcher}" program watch "${CMAKE_BINARY_DIR}" "${CMAKE_SOURCE_DIR}"
      OUTPUT_QUIET ERROR_QUIET)
  endif()
endfunction()

# Keeps the query that has CMake write its code model after each configure. CMake reads queries before it starts, so
# before 3.27 a new one is answered only by the next configure. The build's first step then sees to that.
function(_sr_ask_for_code_model)
  set(_sr_query "${CMAKE_BINARY_DIR}/.cmake/api/v1/query/client-scorep-rules-apply")
  if(EXISTS "${_sr_query}/codemodel-v2" AND EXISTS "${_sr_query}/cmakeFiles-v1")
    return()
  endif()
  file(WRITE "${_sr_query}/codemodel-v2" "")
  file(WRITE "${_sr_query}/cmakeFiles-v1" "")
  if(COMMAND cmake_file_api)
    cmake_file_api(QUERY API_VERSION 1 CODEMODEL 2 CMAKEFILES 1)
  else()
    _sr_tell(no-code-model "" "")
  endif()
endfunction()

# runtime/launch/makefiles.h explains the marks. They say nothing about objects that were built without the plan.
function(_sr_forget_marks_after_a_pause)
  _sr_locate_home()
  set(_sr_list "${CMAKE_BINARY_DIR}/CMakeFiles/TargetDirectories.txt")
  set(_sr_targets "")
  if(EXISTS "${_sr_list}")
    file(READ "${_sr_list}" _sr_targets)
  endif()
  if(NOT _sr_targets MATCHES "/scorep-rules-plan[.]dir\n")
    file(REMOVE "${_sr_home}/marks")
  endif()
endfunction()

# Ninja decides what to build before it runs anything, with one exception: it first brings build.ninja up to date,
# and then looks at all files afresh. So the early step is made a prerequisite of build.ninja, through the file
# "trigger". The step's output "regenerate" is normally never made. Therefore the step runs in every build, and Ninja
# then finds the output unchanged and has no reason to run CMake. The late step runs only if the early one has removed
# "passed". runtime/launch/update.h says what the two do.
function(_sr_add_steps_for_ninja)
  _sr_locate_home()
  if(NOT EXISTS "${_sr_home}/trigger")
    file(TOUCH "${_sr_home}/trigger")
  endif()
  include("${_sr_home}/trigger") # By now it is too late for CMAKE_CONFIGURE_DEPENDS in newer releases.
  add_custom_command(OUTPUT "${_sr_home}/regenerate" COMMAND "${_sr_launcher}" update early || true
    COMMENT "Checking the plan for Score-P" VERBATIM)
  add_custom_command(OUTPUT "${_sr_home}/trigger" DEPENDS "${_sr_home}/regenerate")
  add_custom_target(scorep-rules-plan-early DEPENDS "${_sr_home}/trigger")
  add_custom_command(OUTPUT "${_sr_home}/passed" COMMAND "${_sr_launcher}" update late
    COMMENT "Confirming the plan for Score-P" VERBATIM)
  add_custom_target(scorep-rules-plan ALL DEPENDS "${_sr_home}/passed")
endfunction()

# Adds the target scorep-rules-plan, which all others wait for. CMake takes no output whose path has certain
# characters, not even the hidden one of a custom target's own command. A command after its build has no output.
function(_sr_add_first_step)
  _sr_locate_home()
  file(REMOVE "${_sr_home}/regenerate")
  string(REGEX REPLACE "\\[([^][]*)\\]" "\\1" _sr_unpaired "${_sr_home}") # Only a lone bracket breaks lists.
  if(NOT CMAKE_GENERATOR MATCHES "Ninja")
    set(_sr_time make)
  elseif(CMAKE_SUPPRESS_REGENERATION OR _sr_unpaired MATCHES "[][<>#]")
    set(_sr_time late)
    _sr_tell(checked-late "" "")
  else()
    _sr_add_steps_for_ninja()
    return()
  endif()
  add_custom_target(scorep-rules-plan ALL)
  add_custom_command(TARGET scorep-rules-plan POST_BUILD COMMAND "${_sr_launcher}" update ${_sr_time} VERBATIM)
endfunction()

# Has ctest read ctest.cmake before all tests of this directory. CMake copies the path into a script without escapes.
function(_sr_separate_tests)
  set(_sr_script "${CMAKE_BINARY_DIR}/CMakeFiles/scorep-rules-ctest.cmake")
  if(CMAKE_TESTING_ENABLED AND EXISTS "${_sr_script}" AND NOT _sr_script MATCHES "[][\"$\\;]")
    get_property(_sr_scripts DIRECTORY PROPERTY TEST_INCLUDE_FILES)
    set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${_sr_script}" ${_sr_scripts})
  endif()
endfunction()

function(_sr_hook_leave)
  _sr_separate_tests()
  get_property(_sr_targets DIRECTORY PROPERTY BUILDSYSTEM_TARGETS)
  if(NOT _sr_targets STREQUAL "")
    _sr_commands_review_directory("${_sr_targets}")
    _sr_external_add_steps("${_sr_targets}")
  endif()
endfunction()

# The hash of the recording tells the launcher whether the project has changed. It leaves out the addresses of
# directories in memory, which differ from run to run, and the list of all variables' names, which no plan depends on.
function(_sr_hook_finish)
  if(TARGET scorep-rules-plan)
    return()
  endif()
  _sr_locate_home()
  _sr_add_first_step()
  _sr_commands_launch_targets()
  _sr_external_wait_for_plan()
  get_property(_sr_records GLOBAL PROPERTY _sr_records)
  string(REGEX REPLACE "::@\\([0-9A-Fa-fx]+\\)" "" _sr_records "${_sr_records}")
  string(ASCII 31 30 _sr_)
  string(REGEX REPLACE "${_sr_}names${_sr_}[A-Za-z0-9_;]*${_sr_}$" "" _sr_records "${_sr_records}")
  string(SHA1 _sr_hash "${_sr_records}")
  _sr_tell(tree "${CMAKE_BINARY_DIR}" "")
  _sr_tell(end "" "${_sr_hash}")
  get_property(_sr_build_rules GLOBAL PROPERTY _sr_build_rules)
  file(REMOVE "${_sr_home}/configured/build-rules") # It may be a link to the file of another tree.
  file(WRITE "${_sr_home}/configured/build-rules" "${_sr_build_rules}")
endfunction()

function(_sr_hook_start)
  _sr_locate_home()
  _sr_follow_project_rules()
  _sr_forget_marks_after_a_pause()
  file(MAKE_DIRECTORY "${_sr_home}/configured" "${_sr_home}/relink")
  file(COPY_FILE "${_sr_home}/CMakeTmp/watched" "${_sr_home}/configured/watched")
  _sr_ask_for_code_model()
  set_property(GLOBAL PROPERTY _sr_recording_path "${_sr_home}/configured/recording")
endfunction()
_sr_hook_start()

include("${CMAKE_CURRENT_LIST_DIR}/settings.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/commands.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/external.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/record.cmake")
set_property(GLOBAL APPEND PROPERTY _sr_on_leave _sr_hook_leave)
set_property(GLOBAL APPEND PROPERTY _sr_on_finish _sr_hook_finish)
include("${CMAKE_CURRENT_LIST_DIR}/follow.cmake")
cmake_policy(POP)
