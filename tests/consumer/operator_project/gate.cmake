find_program(OPTYPE_COLLECTOR optype_collector REQUIRED)
add_custom_command(TARGET installer POST_BUILD VERBATIM
  COMMAND ${OPTYPE_COLLECTOR} --detect-conflicts all --package ${CMAKE_BINARY_DIR} --strict
          --allow ${CMAKE_SOURCE_DIR}/optypes.json)
