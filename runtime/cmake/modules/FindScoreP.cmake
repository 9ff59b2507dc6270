#[=======================================================================[.rst:
FindScoreP
----------

Finds the first Score-P installation that has a version and components::

  find_package(ScoreP [version or range] [EXACT] [COMPONENTS ...] [OPTIONAL_COMPONENTS ...])

It looks in ``ScoreP_ROOT`` and ``SCOREP_ROOT``, then wherever ``find_program`` does, and asks
``scorep-rules find`` to judge the candidates. It works in projects and in scripts.

Imported executables
^^^^^^^^^^^^^^^^^^^^

``ScoreP::ScoreP``, ``ScoreP::Config``, ``ScoreP::Info``
  scorep, scorep-config and scorep-info.

Result variables
^^^^^^^^^^^^^^^^

``SCOREP_FOUND``, ``SCOREP_<component>_FOUND``
  Both are also spelled with ``ScoreP_``.
``SCOREP_VERSION_STRING``, ``ScoreP_VERSION``
  The version, with any suffix.

Cache variables
^^^^^^^^^^^^^^^

``SCOREP_EXECUTABLE``, ``SCOREP_CONFIG_EXECUTABLE``, ``SCOREP_INFO_EXECUTABLE``
  The programs. While one is set, only its installation counts. Unset all three for a new search.

Hints
^^^^^

``SCOREP_RULES_EXECUTABLE``
  The scorep-rules to ask, if not the one that this module was installed with.
#]=======================================================================]

cmake_policy(PUSH)
cmake_policy(VERSION 3.21...4.4)

# Appends to `candidates` every scorep-config that find_program gives with these options, in its order.
function(_scorep_append_candidates)
  while(TRUE)
    set(_scorep_next NOTFOUND)
    find_program(_scorep_next scorep-config ${ARGN} NO_CACHE)
    if(NOT _scorep_next)
      break()
    endif()
    cmake_path(GET _scorep_next PARENT_PATH folder)
    if(folder IN_LIST CMAKE_IGNORE_PATH)
      break()
    endif()
    list(APPEND CMAKE_IGNORE_PATH "${folder}")
    list(APPEND candidates "${_scorep_next}")
  endwhile()
  set(candidates "${candidates}" PARENT_SCOPE)
endfunction()

# Sets `candidates` to the programs whose installations are to be judged. If a cache entry already names one, that
# is the only candidate, and `pinned` is set to the name of the entry.
function(_scorep_list_candidates)
  foreach(entry IN ITEMS SCOREP_CONFIG_EXECUTABLE SCOREP_EXECUTABLE SCOREP_INFO_EXECUTABLE)
    if(${entry})
      set(candidates "${${entry}}" PARENT_SCOPE)
      set(pinned ${entry} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(candidates "")
  # The roots are named here because find_program knows them only under policies that the caller may lack.
  _scorep_append_candidates(PATHS ${ScoreP_ROOT} ${SCOREP_ROOT} ENV ScoreP_ROOT ENV SCOREP_ROOT
    PATH_SUFFIXES bin NO_DEFAULT_PATH)
  _scorep_append_candidates()
  list(REMOVE_DUPLICATES candidates)
  set(candidates "${candidates}" PARENT_SCOPE)
  set(pinned "" PARENT_SCOPE)
endfunction()

# Sets `request` to the options of `scorep-rules find` that say what find_package was asked for.
function(_scorep_list_request)
  set(request "")
  if(ScoreP_FIND_VERSION_EXACT)
    # As in CMake's own modules, EXACT compares only the parts that were given: 8 is any 8.x.
    string(REGEX MATCH "^(.*\\.)?([0-9]+)$" whole "${ScoreP_FIND_VERSION}")
    math(EXPR next "${CMAKE_MATCH_2} + 1")
    set(request "--version=${whole}...<${CMAKE_MATCH_1}${next}")
  elseif(NOT "${ScoreP_FIND_VERSION_COMPLETE}" STREQUAL "")
    set(request "--version=${ScoreP_FIND_VERSION_COMPLETE}")
  endif()
  foreach(component IN LISTS ScoreP_FIND_COMPONENTS)
    if(ScoreP_FIND_REQUIRED_${component})
      list(APPEND request "--components=${component}")
    else()
      list(APPEND request "--optional=${component}")
    endif()
  endforeach()
  set(request "${request}" PARENT_SCOPE)
endfunction()

# Sets `answer` to the CMake code that `scorep-rules find` prints, if it gives one, and `reason` to its messages.
function(_scorep_ask candidates)
  set(answer "" PARENT_SCOPE)
  set(program "${SCOREP_RULES_EXECUTABLE}")
  if(NOT program)
    set(program "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/@module_to_programs@/scorep-rules")
    if(NOT EXISTS "${program}")
      set(program scorep-rules)
    endif()
  endif()
  _scorep_list_request()
  list(TRANSFORM candidates PREPEND --scorep=)
  execute_process(COMMAND "${program}" find --format=cmake ${request} ${candidates}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors)
  if(status MATCHES "^[01]$")
    set(answer "${output}" PARENT_SCOPE)
  else()
    string(APPEND errors "${program} failed (${status}); SCOREP_RULES_EXECUTABLE may name another.\n")
  endif()
  set(reason "${errors}" PARENT_SCOPE)
endfunction()

# Runs the search. Each variable SCOREP_RULES_FIND_X that `scorep-rules find --format cmake` prints reaches the
# caller as _scorep_X, and _scorep_reason is the text to show if no installation fits.
function(_scorep_search)
  _scorep_list_candidates()
  set(answer "")
  set(reason "No scorep-config was found. Load a Score-P module, or set ScoreP_ROOT.")
  if(candidates)
    _scorep_ask("${candidates}")
  endif()
  set(results FITS VERSION SCOREP CONFIG INFO PRESENT ABSENT TABLE)
  foreach(result IN LISTS results)
    set(SCOREP_RULES_FIND_${result} "")
  endforeach()
  cmake_language(EVAL CODE "${answer}")
  foreach(result IN LISTS results)
    set(_scorep_${result} "${SCOREP_RULES_FIND_${result}}" PARENT_SCOPE)
  endforeach()
  if(SCOREP_RULES_FIND_FITS AND reason AND NOT ScoreP_FIND_QUIETLY)
    string(STRIP "${reason}" reason)
    message(STATUS "${reason}")
  endif()
  string(PREPEND reason "${SCOREP_RULES_FIND_TABLE}")
  if(pinned)
    string(APPEND reason "Only this one was tried, because ${pinned} is set. "
      "Search again with: cmake -U 'SCOREP_*EXECUTABLE' .")
  endif()
  # CMake refills the lines of an error unless they are indented.
  string(REPLACE "\n" "\n  " reason "\n${reason}")
  # find_package_handle_standard_args takes its arguments apart as a list once more.
  string(REPLACE ";" "," reason "${reason}")
  string(REGEX REPLACE "[][\\]" " " reason "${reason}")
  set(_scorep_reason "${reason}" PARENT_SCOPE)
endfunction()

# Stores the path of a program in the cache. After a failed search the entry ends in -NOTFOUND, so that the next
# configure searches again.
function(_scorep_cache_program variable path description)
  if(_scorep_FITS)
    set(${variable} "${path}" CACHE FILEPATH "${description}" FORCE)
  else()
    set(${variable} ${variable}-NOTFOUND CACHE FILEPATH "${description}")
  endif()
  mark_as_advanced(${variable})
endfunction()

# Defines the imported executable for a program. Scripts cannot have targets, so there it does nothing.
function(_scorep_import target path)
  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(ScoreP_FOUND AND role STREQUAL "PROJECT")
    if(NOT TARGET ${target})
      add_executable(${target} IMPORTED)
    endif()
    set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${path}")
  endif()
endfunction()

_scorep_search()
_scorep_cache_program(SCOREP_EXECUTABLE "${_scorep_SCOREP}" "The Score-P instrumenter")
_scorep_cache_program(SCOREP_CONFIG_EXECUTABLE "${_scorep_CONFIG}" "Score-P's scorep-config")
_scorep_cache_program(SCOREP_INFO_EXECUTABLE "${_scorep_INFO}" "Score-P's scorep-info")
set(SCOREP_VERSION_STRING "${_scorep_VERSION}")
set(ScoreP_VERSION "${_scorep_VERSION}")
# find_package_handle_standard_args gets the version without a suffix such as -dev, which would fail EXACT.
string(REGEX MATCH "^[0-9.]*[0-9]" _scorep_VERSION "${_scorep_VERSION}")

foreach(_scorep_component IN LISTS ScoreP_FIND_COMPONENTS _scorep_ABSENT _scorep_PRESENT)
  if(_scorep_component IN_LIST _scorep_PRESENT)
    set("ScoreP_${_scorep_component}_FOUND" TRUE)
  else()
    set("ScoreP_${_scorep_component}_FOUND" FALSE)
  endif()
  set("SCOREP_${_scorep_component}_FOUND" ${ScoreP_${_scorep_component}_FOUND})
endforeach()

# If no installation fits, the version and the components are those of the nearest one, so that the standard
# message can say what is missing.
set(ScoreP_INSTALLATION "")
if(_scorep_FITS)
  set(ScoreP_INSTALLATION "${_scorep_SCOREP}")
endif()
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ScoreP
  REQUIRED_VARS ScoreP_INSTALLATION
  VERSION_VAR _scorep_VERSION
  HANDLE_VERSION_RANGE HANDLE_COMPONENTS
  REASON_FAILURE_MESSAGE "${_scorep_reason}")
set(SCOREP_FOUND ${ScoreP_FOUND})

_scorep_import(ScoreP::ScoreP "${_scorep_SCOREP}")
_scorep_import(ScoreP::Config "${_scorep_CONFIG}")
_scorep_import(ScoreP::Info "${_scorep_INFO}")

foreach(_scorep_result IN ITEMS FITS VERSION SCOREP CONFIG INFO PRESENT ABSENT TABLE reason)
  unset(_scorep_${_scorep_result})
endforeach()
unset(ScoreP_INSTALLATION)
cmake_policy(POP)
