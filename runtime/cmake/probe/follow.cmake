# Follows CMake into and out of each directory. CMake sets CMAKE_CURRENT_LIST_DIR on the way in, and sets it
# back on the way out, after the directory's deferred calls; at both times the stack holds just one file.
# That is undocumented, so the caller checks the end marker and counts the directories.

define_property(DIRECTORY PROPERTY _sr_directory INHERITED
  BRIEF_DOCS "The nearest directory that the probe has entered" FULL_DOCS "Its binary directory")

function(_sr_on_list_directory _sr_name _sr_access _sr_value _sr_file _sr_stack)
  if(NOT _sr_access STREQUAL "MODIFIED_ACCESS")
    return()
  endif()
  get_property(_sr_surveying GLOBAL PROPERTY _sr_variables SET)
  string(FIND ";${_sr_stack}|" ";${_sr_file}|" _sr_on_top)
  if(_sr_surveying AND _sr_on_top GREATER_EQUAL 0)
    _sr_aliases_scan("${_sr_file}")
  endif()
  if(_sr_stack MATCHES ";")
    return()
  endif()
  get_property(_sr_here DIRECTORY PROPERTY BINARY_DIR)
  get_property(_sr_entered DIRECTORY PROPERTY _sr_directory)
  get_property(_sr_parent DIRECTORY PROPERTY PARENT_DIRECTORY)
  if(_sr_file STREQUAL "" AND NOT _sr_parent)
    _sr_guard_finish()
    if(_sr_surveying)
      _sr_survey_finish()
    endif()
    file(TOUCH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/configured")
  elseif(NOT _sr_surveying OR NOT _sr_parent)
  elseif(_sr_here STREQUAL _sr_entered)
    # A project that sets the variable itself gets here early. The later records then replace these.
    _sr_survey_leave()
  else()
    _sr_survey_enter()
  endif()
endfunction()

variable_watch(CMAKE_CURRENT_LIST_DIR _sr_on_list_directory)
