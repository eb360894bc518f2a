find_program(ASCEND_OPTYPES ascend-optypes REQUIRED)
add_custom_command(TARGET installer POST_BUILD VERBATIM
  COMMAND ${ASCEND_OPTYPES} --detect-conflicts all --package ${CMAKE_BINARY_DIR} --strict
          --allow ${CMAKE_SOURCE_DIR}/optypes.json)
