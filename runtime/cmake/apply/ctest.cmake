# ctest reads this before the tests of each directory. It gives every test an experiment directory of its own, since
# programs that share one crash when they run at the same time. They lie in SCOREP_EXPERIMENT_DIRECTORY if that is
# set, and otherwise in Testing/scorep of the build tree.
#
# Score-P renames whatever folder has the name of its directory. So each name ends in a mark that is new in every run
# of ctest, and can be nobody else's.
#
# Frameworks such as GoogleTest add their tests only while ctest runs. So this takes the place of add_test.

get_property(_sr_is_loaded GLOBAL PROPERTY _sr_experiments SET)
if(_sr_is_loaded)
  return()
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

get_filename_component(_sr_experiments "${CMAKE_CURRENT_LIST_DIR}/../Testing/scorep" ABSOLUTE)
if(NOT "$ENV{SCOREP_EXPERIMENT_DIRECTORY}" STREQUAL "")
  get_filename_component(_sr_experiments "$ENV{SCOREP_EXPERIMENT_DIRECTORY}" ABSOLUTE BASE_DIR "$ENV{PWD}")
endif()
set_property(GLOBAL PROPERTY _sr_experiments "${_sr_experiments}")

# Score-P makes only the last folder of its path. A failure is left for it to report, since ctest may run no
# instrumented program at all; file(MAKE_DIRECTORY) would stop ctest.
execute_process(COMMAND mkdir -p "${_sr_experiments}" ERROR_QUIET)

string(TIMESTAMP _sr_date "%Y%m%d_%H%M%S")
string(RANDOM LENGTH 6 ALPHABET 0123456789abcdef _sr_id)
set_property(GLOBAL PROPERTY _sr_experiment_mark "${_sr_date}_${_sr_id}")

function(add_test _sr_test)
  # ${ARGV} would lose empty arguments, and split those with a semicolon.
  set(_sr_arguments "")
  math(EXPR _sr_last "${ARGC} - 1")
  foreach(_sr_index RANGE ${_sr_last})
    string(APPEND _sr_arguments " \"\${ARGV${_sr_index}}\"")
  endforeach()
  cmake_language(EVAL CODE "_add_test(${_sr_arguments})")

  # A name that is too long or too odd for a folder keeps its identity through a hash.
  string(SUBSTRING "${_sr_test}" 0 100 _sr_name)
  string(REGEX REPLACE "[^A-Za-z0-9_.+-]|^[.]" "_" _sr_name "${_sr_name}")
  if(NOT _sr_name STREQUAL _sr_test)
    string(SHA1 _sr_hash "${_sr_test}")
    string(SUBSTRING "${_sr_hash}" 0 8 _sr_hash)
    string(APPEND _sr_name "_${_sr_hash}")
  endif()

  # Tests of one name share their properties, and so their directory. They have to take turns.
  get_property(_sr_is_taken GLOBAL PROPERTY "_sr_experiment_of_${_sr_name}" SET)
  if(_sr_is_taken)
    set_tests_properties("${_sr_test}" PROPERTIES RESOURCE_LOCK "scorep-${_sr_name}")
  endif()
  set_property(GLOBAL PROPERTY "_sr_experiment_of_${_sr_name}" TRUE)

  # The property is a list, and a path that ended at a semicolon would name another folder.
  get_property(_sr_experiments GLOBAL PROPERTY _sr_experiments)
  get_property(_sr_mark GLOBAL PROPERTY _sr_experiment_mark)
  string(REPLACE ";" "\\;" _sr_directory "${_sr_experiments}/${_sr_name}-${_sr_mark}")

  # ctest adds to this property and does not replace it, so the test's own variables come later, and win.
  set_tests_properties("${_sr_test}" PROPERTIES ENVIRONMENT "SCOREP_EXPERIMENT_DIRECTORY=${_sr_directory}")
endfunction()

cmake_policy(POP)
