# Puts the launcher of runtime/launch in front of a target's commands, among the project's own launchers.
# These functions use the caller's `launcher`, which is its path.

# Makes the caller's `launcher` a path that CMake writes unchanged into the commands of `target`. CMake takes angle
# brackets there for placeholders, and a square one keeps a list from coming apart. If the build folder's name has
# either, the path starts from the folder that the commands run in.
function(_scorep_rules_respell_launcher target)
  if(NOT launcher MATCHES "[][<>]")
    return()
  endif()
  set(folder "${CMAKE_BINARY_DIR}")
  if(NOT CMAKE_GENERATOR MATCHES "Ninja")
    get_property(folder TARGET "${target}" PROPERTY BINARY_DIR)
  endif()
  file(RELATIVE_PATH launcher "${folder}" "${launcher}")
  set(launcher "${launcher}" PARENT_SCOPE)
endfunction()

# Leaves a line for `scorep-rules apply` to show: "note TEXT" or "refusal TEXT".
function(_scorep_rules_tell kind text)
  string(REPLACE "\n" " " text "${text}")
  set_property(GLOBAL APPEND_STRING PROPERTY _scorep_rules_report "${kind} ${text}\n")
  if(kind STREQUAL "refusal")
    set_property(GLOBAL PROPERTY _scorep_rules_refusal "${text}")
  endif()
endfunction()

# Empties the caller's `variable`, a launcher, if it cannot stand in front of Score-P.
function(_scorep_rules_review_launcher variable)
  string(REPLACE ";" " " line "${${variable}}")
  get_property(caches GLOBAL PROPERTY _scorep_rules_compiler_caches)
  if(NOT line MATCHES "[^ ]" OR line MATCHES " --launch .* -- *$") # None, or just CTest's.
  elseif(line MATCHES "(^|[/ \"])scorep([ \"]|$)")
    _scorep_rules_tell(refusal
      "the launcher '${line}' runs Score-P already, and twice does not link: configure without it")
  elseif(line MATCHES "(^|[/ \"])(${caches})([ \"]|$)")
    _scorep_rules_tell(note
      "${CMAKE_MATCH_2} is left out of instrumented commands: it cannot see what Score-P adds to them")
    set(${variable} "" PARENT_SCOPE)
  elseif(line MATCHES "kokkos_launch_compiler")
    _scorep_rules_tell(refusal "the launcher '${line}' would no longer redirect to nvcc_wrapper: \
configure with -DCMAKE_CXX_COMPILER=/path/to/nvcc_wrapper")
  else()
    _scorep_rules_tell(note "the launcher '${line}' now runs in front of Score-P")
  endif()
endfunction()

# Sets the caller's `rule` to the target's RULE_LAUNCH_<kind>, which may be inherited, without what is in the
# way. Kokkos's launcher is taken out, and the caller's `kokkos` gets the arguments that make ours do its job.
function(_scorep_rules_take_rule target kind)
  get_property(rule TARGET "${target}" PROPERTY RULE_LAUNCH_${kind})
  set(kokkos "")
  if(rule MATCHES "^(.* )?[^ ]*kokkos_launch_compiler ([^ ]+) ([^ ]+)$")
    set(rule "${CMAKE_MATCH_1}")
    set(kokkos --kokkos "${CMAKE_MATCH_2}" "${CMAKE_MATCH_3}")
  endif()
  _scorep_rules_review_launcher(rule)
  set(rule "${rule}" PARENT_SCOPE)
  set(kokkos "${kokkos}" PARENT_SCOPE)
endfunction()

# Sets RULE_LAUNCH_<kind> to the caller's `rule` and then the words ARGN. CMake copies it as it is into the
# build files, except that Makefiles keep their links in scripts, where "$" is not special.
function(_scorep_rules_set_rule target kind)
  foreach(word IN LISTS ARGN)
    string(REGEX REPLACE "([\\\"$`])" "\\\\\\1" word "${word}")
    if(CMAKE_GENERATOR MATCHES "Ninja")
      string(REPLACE "$" "$$" word "${word}")
    endif()
    string(APPEND rule " \"${word}\"")
  endforeach()
  string(STRIP "${rule}" rule)
  set_property(TARGET "${target}" PROPERTY RULE_LAUNCH_${kind} "${rule}")
endfunction()

# Every language gets the launcher, so that one which the plan does not know of cannot pass unnoticed.
function(_scorep_rules_launch_compiles target)
  _scorep_rules_respell_launcher("${target}")
  _scorep_rules_take_rule("${target}" COMPILE)
  foreach(language IN ITEMS C CXX Fortran CUDA HIP)
    get_property(before TARGET "${target}" PROPERTY ${language}_COMPILER_LAUNCHER)
    _scorep_rules_review_launcher(before)
    set_property(TARGET "${target}" PROPERTY ${language}_COMPILER_LAUNCHER
      ${before} "${launcher}" ${language} ${kokkos})
  endforeach()
  get_property(preprocesses TARGET "${target}" PROPERTY _scorep_rules_preprocesses)
  if(preprocesses)
    _scorep_rules_set_rule("${target}" COMPILE "${launcher}" preprocess)
  else()
    _scorep_rules_set_rule("${target}" COMPILE)
  endif()
endfunction()

# The rule's launcher is the only one that CMake uses for links in every language, CUDA among them.
# It comes first on the command, so the target's linker launcher moves into it.
function(_scorep_rules_launch_link target language)
  _scorep_rules_respell_launcher("${target}")
  _scorep_rules_take_rule("${target}" LINK)
  get_property(before TARGET "${target}" PROPERTY ${language}_LINKER_LAUNCHER)
  _scorep_rules_review_launcher(before)
  set_property(TARGET "${target}" PROPERTY ${language}_LINKER_LAUNCHER "")
  _scorep_rules_set_rule("${target}" LINK ${before} "${launcher}" link ${kokkos})
endfunction()
