# sr_embed(TARGET SYMBOL FILE...) compiles the files into TARGET as
#   const sr_embedded_file SYMBOL[];
#   const unsigned long SYMBOL_sizes[];  (for files that are not text)
# in the order given, closed by an entry without a name. See runtime/system/embedded.h.
function(sr_embed target symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DFILES=${ARGN}" -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(code "#include \"runtime/system/embedded.h\"\n\nconst sr_embedded_file ${SYMBOL}[] = {\n")
  foreach(file IN LISTS FILES)
    file(READ "${file}" bytes HEX)
    file(SIZE "${file}" size)
    string(APPEND sizes "${size}, ")
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    cmake_path(GET file FILENAME name)
    string(APPEND code "    {\"${name}\", \"${bytes}\"},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "${code}    {0, 0}};\nconst unsigned long ${SYMBOL}_sizes[] = {${sizes}0};\n")
endif()
