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

file(READ src/cann/catalog.txt catalog_text)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/cann/catalog.txt)
configure_file(src/cann/catalog.cpp.in catalog.cpp @ONLY)

# The tests link these objects, since a shared library hides what is not public.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(optype_collector_objects OBJECT ${sources} ${CMAKE_CURRENT_BINARY_DIR}/catalog.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/catalog.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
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
