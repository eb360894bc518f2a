optype_collector_header_library(CLI11 TARGET CLI11::CLI11 MINIMUM 2.1
  REPOSITORY https://github.com/CLIUtils/CLI11.git TAG v2.5.0)

# Apart from main, so that the tests can call it.
add_library(optype_collector_cli OBJECT cli/arguments.cpp cli/cli.cpp cli/command_line.cpp)
# Of the library's internals, it may use only the inline helpers in util.
target_include_directories(optype_collector_cli PUBLIC cli PRIVATE ../lib/src)
# It takes only the library's settings, so that make need not finish the library before it starts.
target_link_libraries(optype_collector_cli
  INTERFACE optype_collector PRIVATE optype_collector_CLI11 optype_collector_fmt)
foreach(setting INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
  set_property(TARGET optype_collector_cli APPEND PROPERTY ${setting}
    $<TARGET_PROPERTY:optype_collector,INTERFACE_${setting}>)
endforeach()
target_compile_features(optype_collector_cli PRIVATE cxx_std_17)
optype_collector_warnings(optype_collector_cli)
# CLI11 is large, and runs once.
optype_collector_optimise(optype_collector_cli -O1)
optype_collector_unity_build(optype_collector_cli)

add_executable(optype_collector_tool cli/main.cpp)
add_executable(optype_collector::tool ALIAS optype_collector_tool)
target_link_libraries(optype_collector_tool PRIVATE optype_collector_cli)
optype_collector_warnings(optype_collector_tool)
set_target_properties(optype_collector_tool PROPERTIES
  OUTPUT_NAME ascend-optypes RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The name that Huawei's tool has too is the link, so installing theirs over it leaves ours whole.
set(other_name $<TARGET_FILE_DIR:optype_collector_tool>/optype_collector)
add_custom_command(TARGET optype_collector_tool POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_FILE_NAME:optype_collector_tool> ${other_name})

if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(optype_collector_tool PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
endif()

if(OPTYPE_COLLECTOR_STATIC_CLI)
  # These are what libarchive's readers and filters need, as Debian builds it.
  target_link_libraries(optype_collector_tool PRIVATE optype_collector
    -static archive nettle acl lzma zstd lz4 bz2 z)
endif()

option(OPTYPE_COLLECTOR_NOTICES "Install the licence notices of what is linked in; needs dpkg" OFF)
if(OPTYPE_COLLECTOR_NOTICES)
  set(notices ${CMAKE_CURRENT_BINARY_DIR}/THIRD_PARTY_NOTICES.txt)
  set(notices_script ${CMAKE_CURRENT_SOURCE_DIR}/notices.sh)
  set(link_map ${CMAKE_CURRENT_BINARY_DIR}/link.map)
  target_link_options(optype_collector_tool PRIVATE LINKER:-Map=${link_map})
  add_custom_command(OUTPUT ${notices} DEPENDS optype_collector_tool ${notices_script} VERBATIM
    COMMAND ${notices_script} ${notices} ${link_map} libcli11-dev libfmt-dev nlohmann-json3-dev)
  add_custom_target(optype_collector_notices ALL DEPENDS ${notices})
  install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT cli)
endif()

if(OPTYPE_COLLECTOR_INSTALL)
  install(TARGETS optype_collector_tool COMPONENT cli)
  install(PROGRAMS ${other_name} TYPE BIN COMPONENT cli)
  foreach(name ascend-optypes optype_collector)
    install(FILES ../docs/optype_collector.1 RENAME ${name}.1 COMPONENT cli
      DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES completion.bash RENAME ${name} COMPONENT cli
      DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  endforeach()
  install(DIRECTORY ../docs/schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/optype_collector
    COMPONENT cli)
endif()

# Reads with the library's internals, and is not installed.
add_executable(make_catalog EXCLUDE_FROM_ALL catalog/make_catalog.cpp catalog/published_source.cpp)
target_link_libraries(make_catalog PRIVATE optype_collector_objects)
optype_collector_warnings(make_catalog)
