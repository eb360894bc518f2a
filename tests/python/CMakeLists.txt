foreach(subject api ci command recipes wheel)
  add_test(NAME python_${subject} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ${OPTYPE_COLLECTOR_PYTHON} -B -m unittest test_${subject})
  set_tests_properties(python_${subject} PROPERTIES
    ENVIRONMENT "OPTYPE_COLLECTOR=$<TARGET_FILE:optype_collector_tool>;CXX=${CMAKE_CXX_COMPILER}")
endforeach()
# These test the packaging and not the C++, so the sanitizer runs leave them out.
set_tests_properties(python_ci python_recipes python_wheel PROPERTIES LABELS consumer)
