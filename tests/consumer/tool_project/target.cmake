find_package(optype_collector REQUIRED COMPONENTS tool)
add_custom_target(check_names ALL VERBATIM
  COMMAND optype_collector::tool --check WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
