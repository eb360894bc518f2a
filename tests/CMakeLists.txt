set(fixtures ${PROJECT_SOURCE_DIR}/fixtures)

add_library(optype_collector_fuzz_targets OBJECT fuzz/fuzz_targets.cpp)
target_include_directories(optype_collector_fuzz_targets PUBLIC .)
target_link_libraries(optype_collector_fuzz_targets PUBLIC optype_collector_objects)
optype_collector_warnings(optype_collector_fuzz_targets)

if(OPTYPE_COLLECTOR_FUZZ)
  file(GLOB fuzz_targets RELATIVE ${fixtures}/fuzz ${fixtures}/fuzz/*)
  foreach(name ${fuzz_targets})
    add_executable(fuzz_${name} fuzz/fuzz_main.cpp)
    target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET="${name}")
    target_link_libraries(fuzz_${name} PRIVATE
      optype_collector_fuzz_targets optype_collector_objects -fsanitize=fuzzer)
    optype_collector_warnings(fuzz_${name})
  endforeach()
  return()
endif()

find_package(Catch2 CONFIG)
if(NOT Catch2_FOUND)
  message(FATAL_ERROR "The tests need Catch2. Install it, or pass -DBUILD_TESTING=OFF.")
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources} support/archives.cpp support/libraries.cpp
  support/generated_operator.cpp support/git_sandbox.cpp support/sandbox.cpp)
target_compile_definitions(unit_tests PRIVATE FIXTURES="${fixtures}"
  CATCH2_MAJOR=${Catch2_VERSION_MAJOR})
target_link_libraries(unit_tests PRIVATE
  optype_collector_fuzz_targets optype_collector_objects optype_collector_cli)
optype_collector_warnings(unit_tests)
optype_collector_unity_build(unit_tests)
# Optimising the tests takes far longer than running them.
target_compile_options(unit_tests PRIVATE -O0)
if(Catch2_VERSION_MAJOR LESS 3)
  target_sources(unit_tests PRIVATE support/catch2_main.cpp)
  set_source_files_properties(support/catch2_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(unit_tests PRIVATE Catch2::Catch2)
else()
  target_link_libraries(unit_tests PRIVATE Catch2::Catch2WithMain)
endif()
# One test for each file, so that CTest can use every core.
foreach(source ${unit_sources})
  get_filename_component(file ${source} NAME_WE)
  string(REGEX REPLACE "_test$" "" subject ${file})
  add_test(NAME unit_${subject} COMMAND unit_tests --filenames-as-tags "[#${file}]")
  # Catch2 v2 passes when a filter matches nothing.
  set_tests_properties(unit_${subject} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
endforeach()

# Debian's jsonschema is installed for the system's Python, which may not be first on the path.
find_program(OPTYPE_COLLECTOR_PYTHON python3 HINTS /usr/bin DOC "Python 3 with jsonschema")
foreach(check docs flags floors process schemas)
  add_test(NAME ${check} COMMAND ${OPTYPE_COLLECTOR_PYTHON} -B
    ${CMAKE_CURRENT_SOURCE_DIR}/checks/check_${check}.py $<TARGET_FILE:optype_collector_tool>)
endforeach()

add_subdirectory(python)

if(OPTYPE_COLLECTOR_INSTALL)
  foreach(way installed subproject post_build)
    add_test(NAME consumer_${way} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/consumer/check.sh
      ${way} ${PROJECT_BINARY_DIR})
    set_tests_properties(consumer_${way} PROPERTIES LABELS consumer ENVIRONMENT
      "CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
  endforeach()
  # It builds the library once more, so CTest should start it first.
  set_tests_properties(consumer_subproject PROPERTIES COST 1000)
endif()
