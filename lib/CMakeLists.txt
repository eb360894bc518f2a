if(OPTYPE_COLLECTOR_STATIC_CLI)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()
find_package(LibArchive 3.3 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
optype_collector_header_library(nlohmann_json TARGET nlohmann_json::nlohmann_json MINIMUM 3.9
  REPOSITORY https://github.com/nlohmann/json.git TAG v3.12.0)
# Header-only, so that it follows our string ABI.
optype_collector_header_library(fmt TARGET fmt::fmt-header-only MINIMUM 8
  REPOSITORY https://github.com/fmtlib/fmt.git TAG 11.2.0 DEFINE FMT_HEADER_ONLY)

configure_file(include/optype_collector/config.h.in include/optype_collector/config.h)

# The tests link these objects, since a shared library hides what is not public.
add_library(optype_collector_objects OBJECT
  src/cann/archive_walk.cpp
  src/cann/builds.cpp
  src/cann/candidate_file.cpp
  src/cann/candidates.cpp
  src/cann/discovery.cpp
  src/cann/folder_walk.cpp
  src/cann/install.cpp
  src/cann/layout.cpp
  src/cann/load_order.cpp
  src/cann/package.cpp
  src/cann/package_search.cpp
  src/cann/providers.cpp
  src/cann/site.cpp
  src/cann/soc_names.cpp
  src/cann/soc_selection.cpp
  src/check/allow_list.cpp
  src/check/completeness.cpp
  src/check/conflicts.cpp
  src/check/coverage.cpp
  src/check/diff.cpp
  src/check/inventory.cpp
  src/check/lookup.cpp
  src/check/overwrite.cpp
  src/check/package_hazards.cpp
  src/check/resolution.cpp
  src/check/settings_hazards.cpp
  src/check/snapshot.cpp
  src/check/verdict.cpp
  src/names.cpp
  src/formats/allow_file.cpp
  src/formats/archive_stream.cpp
  src/formats/cpp_header.cpp
  src/formats/ini.cpp
  src/formats/json_document.cpp
  src/formats/json_events.cpp
  src/formats/makeself.cpp
  src/formats/operator_list.cpp
  src/formats/prototype_file.cpp
  src/formats/snapshot_file.cpp
  src/formats/tar_source.cpp
  src/report/json.cpp
  src/report/junit.cpp
  src/report/markdown.cpp
  src/report/render.cpp
  src/report/text.cpp
  src/report/text_documented.cpp
  src/report/text_writer.cpp
  src/report/wording.cpp
  src/request.cpp
  src/run.cpp
  src/scan.cpp
  src/soc_check.cpp
  src/util/diagnostics.cpp
  src/util/files.cpp
  src/util/paths.cpp
  src/util/text.cpp
  src/util/write_file.cpp
)
set(public_includes ${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR}/include)
set(system_libraries LibArchive::LibArchive ZLIB::ZLIB Threads::Threads)
target_include_directories(optype_collector_objects PUBLIC src ${public_includes})
target_link_libraries(optype_collector_objects PUBLIC
  optype_collector_nlohmann_json optype_collector_fmt ${system_libraries})
set_target_properties(optype_collector_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
optype_collector_warnings(optype_collector_objects)
optype_collector_unity_build(optype_collector_objects)

add_library(optype_collector $<TARGET_OBJECTS:optype_collector_objects>)
add_library(optype_collector::optype_collector ALIAS optype_collector)
target_include_directories(optype_collector PUBLIC
  "$<BUILD_INTERFACE:${public_includes}>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(optype_collector PRIVATE ${system_libraries})
# Releases keep source compatibility, but structs gain fields, so each minor one has its soname.
set_target_properties(optype_collector PROPERTIES VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

foreach(target optype_collector optype_collector_objects)
  target_compile_features(${target} PUBLIC cxx_std_17)
  if(NOT OPTYPE_COLLECTOR_CXX11_ABI)
    target_compile_definitions(${target} PUBLIC _GLIBCXX_USE_CXX11_ABI=0)
  endif()
endforeach()

if(OPTYPE_COLLECTOR_INSTALL)
  include(cmake/install.cmake)
endif()
