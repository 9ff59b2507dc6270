# Carries the plan into the external projects of a superbuild. Each gets one more step, between its configure and its
# build, which applies this tree's request to its own tree. From then on that tree follows its project by itself.
# The step runs again when the request changes, and so do the project's build and install.

# Sets the caller's _sr_kind to "cmake" if the project is configured by CMake, to "other" if it is built in another
# way, and to "" if it is only downloaded.
function(_sr_external_classify _sr_target)
  get_property(_sr_has_own_configure TARGET ${_sr_target} PROPERTY _EP_CONFIGURE_COMMAND SET)
  get_property(_sr_configure TARGET ${_sr_target} PROPERTY _EP_CONFIGURE_COMMAND)
  get_property(_sr_has_own_build TARGET ${_sr_target} PROPERTY _EP_BUILD_COMMAND SET)
  get_property(_sr_build TARGET ${_sr_target} PROPERTY _EP_BUILD_COMMAND)
  if(NOT _sr_has_own_configure OR ";${_sr_configure};" MATCHES "[/;]cmake;([^-]|-[^EP])")
    set(_sr_kind cmake PARENT_SCOPE)
  elseif(_sr_has_own_build AND "${_sr_configure}${_sr_build}" STREQUAL "")
    set(_sr_kind "" PARENT_SCOPE)
  else()
    set(_sr_kind other PARENT_SCOPE)
  endif()
endfunction()

# A project may be configured under `cmake -E env NAME=VALUE ...` or `env ...`. The plan's step runs CMake too, and needs
# the same variables to come to the same program. This sets the caller's _sr_environment to that start of the command.
function(_sr_external_find_environment _sr_target)
  get_property(_sr_command TARGET ${_sr_target} PROPERTY _EP_CONFIGURE_COMMAND)
  if("${_sr_command}" STREQUAL "")
    get_property(_sr_command TARGET ${_sr_target} PROPERTY _EP_CMAKE_COMMAND)
  endif()
  set(_sr_env "([^;]*cmake;-E;|[^;]*/)?env;")
  set(_sr_setting "(--unset|[A-Za-z_][A-Za-z0-9_]*)=[^;]*;")
  set(_sr_environment "" PARENT_SCOPE)
  if("${_sr_command};" MATCHES "^(${_sr_env})?(${_sr_setting})+")
    set(_sr_environment "${CMAKE_MATCH_0}" PARENT_SCOPE)
  endif()
endfunction()

function(_sr_external_add_step _sr_target _sr_folder)
  _sr_locate_home()
  _sr_external_find_environment(${_sr_target})
  if(NOT EXISTS "${_sr_home}/external-request")
    file(TOUCH "${_sr_home}/external-request")
  endif()
  ExternalProject_Add_Step(${_sr_target} scorep-rules
    COMMAND ${_sr_environment} "${_sr_launcher}" program external "${_sr_folder}" "${CMAKE_BINARY_DIR}"
    COMMENT "Applying the plan for Score-P to '${_sr_target}'"
    DEPENDEES configure DEPENDERS build DEPENDS "${_sr_home}/external-request")
  get_property(_sr_stamps TARGET ${_sr_target} PROPERTY _EP_STAMP_DIR)
  _sr_tell(external ${_sr_target} "${_sr_folder}")
  _sr_tell(external-stamps ${_sr_target} "${_sr_stamps}")
  list(FILTER _sr_environment INCLUDE REGEX "=")
  list(TRANSFORM _sr_environment REPLACE "^--unset=" "")
  _sr_tell(external-environment ${_sr_target} "${_sr_environment}")
  set_property(GLOBAL APPEND PROPERTY _sr_externals ${_sr_target})
endfunction()

# A step can be added only in the directory of its project, so this runs as each directory ends.
function(_sr_external_add_steps _sr_targets)
  if(NOT COMMAND ExternalProject_Add_Step)
    return()
  endif()
  foreach(_sr_target IN LISTS _sr_targets)
    get_property(_sr_folder TARGET ${_sr_target} PROPERTY _EP_BINARY_DIR)
    get_property(_sr_steps TARGET ${_sr_target} PROPERTY _EP_STEPS)
    if("build" IN_LIST _sr_steps AND NOT "scorep-rules" IN_LIST _sr_steps)
      _sr_external_classify(${_sr_target})
      if(_sr_kind STREQUAL "cmake")
        _sr_external_add_step(${_sr_target} "${_sr_folder}")
      elseif(_sr_kind STREQUAL "other")
        _sr_tell(foreign-project ${_sr_target} "")
      endif()
    endif()
  endforeach()
endfunction()

# The request for the external projects is written with the plan. A project's steps may have targets of their own.
function(_sr_external_wait_for_plan)
  get_property(_sr_projects GLOBAL PROPERTY _sr_externals)
  foreach(_sr_project IN LISTS _sr_projects)
    get_property(_sr_steps TARGET ${_sr_project} PROPERTY _EP_STEPS)
    list(TRANSFORM _sr_steps PREPEND ${_sr_project}-)
    foreach(_sr_target IN LISTS _sr_project _sr_steps)
      if(TARGET ${_sr_target})
        add_dependencies(${_sr_target} scorep-rules-plan)
      endif()
    endforeach()
  endforeach()
endfunction()
