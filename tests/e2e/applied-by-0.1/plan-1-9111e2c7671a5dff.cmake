# Written by `scorep-rules apply`.
cmake_policy(VERSION 3.21...3.25)

# Sums up what a plan depends on, to tell whether the project has changed since the plan was applied.
# Sources count only by their languages and their own flags, so that adding a file needs no new plan.

function(_scorep_rules_see_variable name access value)
  if(access STREQUAL "MODIFIED_ACCESS")
    string(SHA1 seen "${CMAKE_CURRENT_SOURCE_DIR} ${name}=${value}")
    set_property(GLOBAL APPEND PROPERTY _scorep_rules_assignments ${seen})
  endif()
endfunction()

# Adds the properties ARGN of `target` to the caller's `state`.
macro(_scorep_rules_add_properties target)
  foreach(property IN ITEMS ${ARGN})
    get_property(value TARGET "${target}" PROPERTY ${property})
    string(APPEND state "${value}\n")
  endforeach()
endmacro()

# Adds to the caller's `state` what the names and generator expressions in it stand for.
macro(_scorep_rules_add_references)
  string(REGEX MATCHALL "[-+.A-Za-z0-9_]+(::[-+.A-Za-z0-9_]+)*" words "${state}")
  foreach(word IN LISTS words)
    if(TARGET "${word}")
      _scorep_rules_add_properties("${word}" ALIASED_TARGET)
    endif()
  endforeach()
  string(REGEX MATCHALL "TARGET_PROPERTY:[^<>]*" queries "${state}")
  list(TRANSFORM queries REPLACE "^TARGET_PROPERTY:(.*,)?" "")
  # CMake forbids reading a built target's location, and the others change with every new source or definition.
  list(FILTER queries EXCLUDE REGEX "LOCATION|SOURCES|DEFINITIONS|INCLUDE_DIRECTORIES|^$")
  set_property(GLOBAL APPEND PROPERTY _scorep_rules_queried ${queries})
endmacro()

# No property shows the flags, other than -D, that add_definitions gives. So its calls count instead, and if
# there is one, so do the project's cache entries.
function(_scorep_rules_see_file file)
  get_property(seen GLOBAL PROPERTY "_scorep_rules_seen_${file}")
  cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${file}" ours)
  if(ours AND NOT seen AND EXISTS "${file}" AND NOT file MATCHES "/([.]scorep-rules|CMakeFiles)/")
    set_property(GLOBAL PROPERTY "_scorep_rules_seen_${file}" TRUE)
    file(READ "${file}" code)
    string(REGEX MATCHALL "(add_definitions|ADD_DEFINITIONS) *[(]([^)]*[ \t\n])?\"?(-[^D]|[$])[^)]*" calls "${code}")
    set_property(GLOBAL APPEND_STRING PROPERTY _scorep_rules_definitions "${calls}")
  endif()
endfunction()

function(_scorep_rules_see_definitions)
  _scorep_rules_see_file("${CMAKE_SOURCE_DIR}/CMakeLists.txt")
  get_property(state GLOBAL PROPERTY _scorep_rules_definitions)
  if(state)
    get_cmake_property(entries CACHE_VARIABLES)
    list(FILTER entries EXCLUDE REGEX "^(CMAKE_|SCOREP_RULES_)")
    foreach(entry IN LISTS entries)
      get_property(type CACHE "${entry}" PROPERTY TYPE)
      if(NOT type MATCHES "^(INTERNAL|STATIC)$")
        string(APPEND state "${entry}=$CACHE{${entry}}\n")
      endif()
    endforeach()
    set_property(GLOBAL APPEND_STRING PROPERTY _scorep_rules_state "${state}")
  endif()
endfunction()

# Imported targets can be seen only from their own directory.
function(_scorep_rules_see_imported)
  set(state "")
  get_property(targets DIRECTORY PROPERTY IMPORTED_TARGETS)
  list(FILTER targets EXCLUDE REGEX "^_scorep_rules_") # The importer's probe adds one.
  foreach(target IN LISTS targets)
    _scorep_rules_add_properties("${target}" NAME IMPORTED_LOCATION IMPORTED_LIBNAME
      INTERFACE_LINK_LIBRARIES INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS)
  endforeach()
  _scorep_rules_add_references()
  set_property(GLOBAL APPEND_STRING PROPERTY _scorep_rules_state "${state}")
endfunction()

# CMake writes CMAKE_CURRENT_LIST_DIR back as it leaves a directory.
function(_scorep_rules_see_list_directory name access value file stack)
  if(access STREQUAL "MODIFIED_ACCESS" AND stack STREQUAL "${CMAKE_CURRENT_SOURCE_DIR}/CMakeLists.txt"
     AND NOT file STREQUAL stack)
    _scorep_rules_see_imported()
  endif()
  if(access STREQUAL "MODIFIED_ACCESS")
    _scorep_rules_see_file("${file}")
  endif()
endfunction()

# Starts to follow the variables ARGN, which may be set where the end of the top directory cannot see them.
function(_scorep_rules_watch)
  set_property(GLOBAL PROPERTY _scorep_rules_watched ${ARGN})
  foreach(name IN LISTS ARGN)
    variable_watch("${name}" _scorep_rules_see_variable)
  endforeach()
  variable_watch(CMAKE_CURRENT_LIST_DIR _scorep_rules_see_list_directory)
endfunction()

function(_scorep_rules_watch_preprocessor_flags)
  set_property(GLOBAL PROPERTY _scorep_rules_preprocessor COMPILE_DEFINITIONS INCLUDE_DIRECTORIES)
endfunction()

# Uses the caller's `link_flags` and `languages`, and for each its `pattern_<language>`.
function(_scorep_rules_see_target target)
  set(state "")
  _scorep_rules_add_properties("${target}" NAME TYPE LINKER_LANGUAGE LINK_LIBRARIES COMPILE_OPTIONS COMPILE_FLAGS
    LINK_OPTIONS LINK_FLAGS INTERFACE_LINK_LIBRARIES INTERFACE_LINK_LIBRARIES_DIRECT INTERFACE_COMPILE_OPTIONS
    INTERFACE_LINK_OPTIONS INTERFACE_SOURCES INTERFACE_LINK_LIBRARIES_DIRECT_EXCLUDE ${link_flags})
  _scorep_rules_add_references()
  get_property(sources TARGET "${target}" PROPERTY SOURCES)
  foreach(language IN LISTS languages)
    if(sources MATCHES "${pattern_${language}}")
      string(APPEND state "${language}\n")
    endif()
  endforeach()
  get_property(directory TARGET "${target}" PROPERTY SOURCE_DIR)
  get_property(preprocessor GLOBAL PROPERTY _scorep_rules_preprocessor)
  foreach(name IN LISTS preprocessor)
    _scorep_rules_add_properties("${target}" ${name} INTERFACE_${name})
    get_property(value DIRECTORY "${directory}" PROPERTY ${name})
    string(APPEND state "${value}\n")
  endforeach()
  foreach(source IN LISTS sources)
    if(source MATCHES "[$<>]")
      string(APPEND state "${source}\n")
      continue()
    endif()
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${directory}" NORMALIZE)
    get_source_file_property(options "${source}" TARGET_DIRECTORY "${target}" COMPILE_OPTIONS)
    get_source_file_property(flags "${source}" TARGET_DIRECTORY "${target}" COMPILE_FLAGS)
    if(options OR flags)
      string(APPEND state "${options} ${flags}\n")
    endif()
  endforeach()
  set_property(GLOBAL APPEND_STRING PROPERTY _scorep_rules_state "${state}")
endfunction()

# Sets the caller's `flag_variables` and `link_flags`, and its `pattern_<language>` to match that language's sources.
macro(_scorep_rules_describe_languages)
  set(flag_variables CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
  string(TOUPPER "${CMAKE_BUILD_TYPE};${CMAKE_CONFIGURATION_TYPES}" configurations)
  list(TRANSFORM configurations PREPEND LINK_FLAGS_ OUTPUT_VARIABLE link_flags)
  foreach(tool IN LISTS languages ITEMS EXE_LINKER SHARED_LINKER MODULE_LINKER)
    list(TRANSFORM configurations PREPEND CMAKE_${tool}_FLAGS_ OUTPUT_VARIABLE names)
    list(APPEND flag_variables CMAKE_${tool}_FLAGS ${names})
  endforeach()
  foreach(language IN LISTS languages)
    list(APPEND flag_variables CMAKE_${language}_COMPILER CMAKE_${language}_STANDARD_LIBRARIES)
    list(JOIN CMAKE_${language}_SOURCE_FILE_EXTENSIONS "|" suffixes)
    string(REPLACE "+" "[+]" pattern_${language} "[.](${suffixes})(;|$)")
  endforeach()
endmacro()

# Sets `hash_out` to the summary, and `built_out` to the targets that have compiles or a link.
function(_scorep_rules_sum_up hash_out built_out)
  _scorep_rules_see_imported()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  list(FILTER languages INCLUDE REGEX "^(C|CXX|Fortran|CUDA|HIP)$")
  _scorep_rules_describe_languages()
  set(directories "${CMAKE_SOURCE_DIR}")
  while(NOT directories STREQUAL "")
    list(POP_BACK directories directory)
    get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
    list(APPEND directories ${children})
    get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_property(type TARGET "${target}" PROPERTY TYPE)
      if(NOT type STREQUAL "UTILITY")
        _scorep_rules_see_target("${target}")
      endif()
      if(NOT type MATCHES "^(UTILITY|INTERFACE_LIBRARY)$")
        set_property(GLOBAL APPEND PROPERTY _scorep_rules_built "${target}")
      endif()
    endforeach()
    if(NOT targets STREQUAL "")
      foreach(name IN LISTS flag_variables)
        get_directory_property(value DIRECTORY "${directory}" DEFINITION ${name})
        set_property(GLOBAL APPEND_STRING PROPERTY _scorep_rules_state "${value}\n")
      endforeach()
    endif()
  endwhile()
  _scorep_rules_see_definitions()

  get_property(state GLOBAL PROPERTY _scorep_rules_state)
  get_property(built GLOBAL PROPERTY _scorep_rules_built)
  get_property(queried GLOBAL PROPERTY _scorep_rules_queried)
  list(REMOVE_DUPLICATES queried)
  foreach(target IN LISTS built)
    _scorep_rules_add_properties("${target}" ${queried})
  endforeach()
  get_property(watched GLOBAL PROPERTY _scorep_rules_watched)
  foreach(name IN LISTS watched)
    string(APPEND state "${${name}} $CACHE{${name}}\n")
  endforeach()
  if(EXISTS "${CMAKE_SOURCE_DIR}/scorep.rules")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${CMAKE_SOURCE_DIR}/scorep.rules")
    file(SHA1 "${CMAKE_SOURCE_DIR}/scorep.rules" rules)
    string(APPEND state "${rules}")
  endif()
  get_property(assignments GLOBAL PROPERTY _scorep_rules_assignments)
  list(REMOVE_DUPLICATES assignments)
  # A link that another directory added carries that directory's address in memory.
  string(REGEX REPLACE "::@\\([0-9A-Fa-fx]+\\)" "" state "${state}")
  string(SHA1 hash "${state}${assignments}")
  # A watch cannot be removed, and CMake reads some variables for every target that it generates.
  macro(_scorep_rules_see_variable)
  endmacro()
  set(${hash_out} ${hash} PARENT_SCOPE)
  set(${built_out} "${built}" PARENT_SCOPE)
endfunction()

# Puts the launcher of runtime/launch in front of a target's commands, among the project's own launchers.
# These functions use the caller's `launcher`, which is its path.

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
  if(NOT line MATCHES "[^ ]" OR line MATCHES " --launch .* -- *$") # None, or just CTest's.
  elseif(line MATCHES "(^|[/ \"])scorep([ \"]|$)")
    _scorep_rules_tell(refusal
      "the launcher '${line}' runs Score-P already, and twice does not link: configure without it")
  elseif(line MATCHES "(^|[/ \"])(s?ccache|buildcache|distcc|icecc)([ \"]|$)")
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
  _scorep_rules_take_rule("${target}" LINK)
  get_property(before TARGET "${target}" PROPERTY ${language}_LINKER_LAUNCHER)
  _scorep_rules_review_launcher(before)
  set_property(TARGET "${target}" PROPERTY ${language}_LINKER_LAUNCHER "")
  _scorep_rules_set_rule("${target}" LINK ${before} "${launcher}" link ${kokkos})
endfunction()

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

_scorep_rules_watch(
  "CMAKE_THREAD_LIBS_INIT_READ_EMPTY"
  "CMAKE_USE_PTHREADS_INIT"
  "CUDA_LIBRARIES"
  "KOKKOS_DEVICES"
  "KOKKOS_ENABLE_CUDA"
  "KOKKOS_ENABLE_HIP"
  "KOKKOS_ENABLE_OPENMP"
  "KOKKOS_ENABLE_PTHREAD"
  "KOKKOS_ENABLE_SERIAL"
  "Kokkos_DEVICES"
  "Kokkos_ENABLE_CUDA"
  "Kokkos_ENABLE_HIP"
  "Kokkos_ENABLE_OPENACC"
  "Kokkos_ENABLE_OPENMP"
  "Kokkos_ENABLE_PTHREAD"
  "Kokkos_ENABLE_SERIAL"
  "Kokkos_ENABLE_SYCL"
  "Kokkos_ENABLE_THREADS"
  "Kokkos_FOUND"
  "MPI_CUDA_COMPILER"
  "MPI_CUDA_FOUND"
  "MPI_CXX_COMPILER"
  "MPI_CXX_COMPILE_OPTIONS"
  "MPI_CXX_FOUND"
  "MPI_CXX_LIBRARIES"
  "MPI_CXX_LINK_FLAGS"
  "MPI_C_COMPILER"
  "MPI_C_COMPILE_OPTIONS"
  "MPI_C_FOUND"
  "MPI_C_LIBRARIES"
  "MPI_C_LINK_FLAGS"
  "MPI_Fortran_COMPILER"
  "MPI_Fortran_FOUND"
  "MPI_Fortran_LIBRARIES"
  "MPI_Fortran_LINK_FLAGS"
  "MPI_HIP_COMPILER"
  "MPI_HIP_FOUND"
  "OpenACC_CUDA_FOUND"
  "OpenACC_CXX_FOUND"
  "OpenACC_C_FOUND"
  "OpenACC_Fortran_FOUND"
  "OpenACC_HIP_FOUND"
  "OpenCLICDLoader_FOUND"
  "OpenCL_FOUND"
  "OpenMP_CUDA_FOUND"
  "OpenMP_CXX_FOUND"
  "OpenMP_C_FOUND"
  "OpenMP_Fortran_FOUND"
  "OpenMP_HIP_FOUND"
  "UNIX")

function(_scorep_rules_plan)
  _scorep_rules_compile("app" "" SCOREP_RULES_STEP=960a710830a67667 FALSE)
  _scorep_rules_link("app" "" SCOREP_RULES_STEP=960a710830a67667 C)
endfunction()
# End of the plan.
