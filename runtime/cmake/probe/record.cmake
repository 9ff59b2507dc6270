# Records what the File API lacks: variables, link properties, imported targets and aliases.
# runtime/cmake/recording/parse.c lists the records and reads them. Commands are slow here, so each target and each
# directory gets as few as possible.

include("${CMAKE_CURRENT_LIST_DIR}/aliases.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/variables.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")

# A function that writes records starts with this. It sets _sr_ to the two characters that end each field, and
# _sr_here to the current binary directory.
macro(_sr_begin_records)
  string(ASCII 31 30 _sr_)
  get_property(_sr_here DIRECTORY PROPERTY BINARY_DIR)
endmacro()

function(_sr_write _sr_text)
  set_property(GLOBAL APPEND_STRING PROPERTY _sr_records "${_sr_text}")
endfunction()

# Records that CMake has entered the current directory, whose parent has the binary directory `_sr_parent`.
function(_sr_record_enter)
  _sr_begin_records()
  get_property(_sr_source DIRECTORY PROPERTY SOURCE_DIR)
  _sr_write("enter${_sr_}${_sr_here}${_sr_}${_sr_parent}${_sr_}${_sr_source}${_sr_}")
  _sr_variables_enter("${_sr_parent}")
endfunction()

# Records the compilers of newly enabled languages. The File API misses a language that only a subdirectory enables.
function(_sr_record_compilers)
  get_property(_sr_languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  get_property(_sr_known GLOBAL PROPERTY _sr_languages)
  list(REMOVE_ITEM _sr_languages NONE ${_sr_known})
  foreach(_sr_language IN LISTS _sr_languages)
    if(CMAKE_${_sr_language}_COMPILER_LOADED)
      set_property(GLOBAL APPEND PROPERTY _sr_languages "${_sr_language}")
      _sr_write("compiler${_sr_}${_sr_language}${_sr_}")
      foreach(_sr_field COMPILER_ID COMPILER_VERSION COMPILER COMPILER_FRONTEND_VARIANT LINKER_WRAPPER_FLAG
          LINKER_WRAPPER_FLAG_SEP IMPLICIT_LINK_LIBRARIES RUNTIME_LIBRARY_LINK_OPTIONS_STATIC
          RUNTIME_LIBRARY_LINK_OPTIONS_SHARED)
        get_directory_property(_sr_value DEFINITION CMAKE_${_sr_language}_${_sr_field})
        _sr_write("${_sr_value}${_sr_}")
      endforeach()
    endif()
  endforeach()
endfunction()

# Records the variables, compilers and targets of the current directory, which has just ended.
function(_sr_record_leave)
  _sr_begin_records()
  _sr_variables_leave()
  _sr_record_compilers()
  _sr_targets_leave()
endfunction()

# Records the folder of each content that FetchContent has provided. CMake has no list of those, but each leaves a
# cache entry FETCHCONTENT_SOURCE_DIR_<NAME>, which is empty unless the user has chosen the folder.
function(_sr_record_fetched_folders)
  if(NOT COMMAND FetchContent_GetProperties)
    return()
  endif()
  get_property(_sr_names DIRECTORY PROPERTY CACHE_VARIABLES)
  list(FILTER _sr_names INCLUDE REGEX "^FETCHCONTENT_SOURCE_DIR_.")
  foreach(_sr_name IN LISTS _sr_names)
    string(REPLACE FETCHCONTENT_SOURCE_DIR_ "" _sr_name "${_sr_name}")
    set(_sr_folder "")
    FetchContent_GetProperties("${_sr_name}" SOURCE_DIR _sr_folder)
    if(NOT "${_sr_folder}" STREQUAL "")
      _sr_write("fetched${_sr_}${_sr_folder}${_sr_}")
    endif()
  endforeach()
endfunction()

# Records what concerns the whole project, once its last directory has ended.
function(_sr_record_finish)
  _sr_begin_records()
  _sr_write("top${_sr_}")
  _sr_targets_finish()
  _sr_record_fetched_folders()
  get_property(_sr_names DIRECTORY "${CMAKE_BINARY_DIR}" PROPERTY VARIABLES)
  list(FILTER _sr_names INCLUDE REGEX "^[A-Za-z][A-Za-z0-9_]*$")
  list(FILTER _sr_names EXCLUDE REGEX "^ARG[CNV][0-9]*$")
  _sr_write("names${_sr_}${_sr_names}${_sr_}")
  get_property(_sr_records GLOBAL PROPERTY _sr_records)
  get_property(_sr_path GLOBAL PROPERTY _sr_recording_path)
  file(REMOVE "${_sr_path}") # It may be a link to the file of another tree.
  file(WRITE "${_sr_path}" "${_sr_records}end${_sr_}${CMAKE_SYSTEM_NAME}${_sr_}")
  _sr_variables_finish()
endfunction()

function(_sr_record_start)
  foreach(_sr_event IN ITEMS enter leave finish)
    set_property(GLOBAL APPEND PROPERTY _sr_on_${_sr_event} _sr_record_${_sr_event})
  endforeach()
  _sr_begin_records()
  _sr_write("enter${_sr_}${CMAKE_BINARY_DIR}${_sr_}${_sr_}${CMAKE_SOURCE_DIR}${_sr_}")
  _sr_variables_start()
  _sr_targets_start()
  _sr_aliases_scan("${CMAKE_SOURCE_DIR}/CMakeLists.txt")
endfunction()
_sr_record_start()
