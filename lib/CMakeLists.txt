if(OPTYPE_COLLECTOR_STATIC_CLI)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()
find_package(LibArchive 3.3.3 REQUIRED)  # The first with zstd.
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

set(public_includes ${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR}/include)
set(system_libraries LibArchive::LibArchive ZLIB::ZLIB Threads::Threads)

# Each batch pays again for the standard library, so there are only five, of about the same size.
optype_collector_batch(hot_sources reader src/cpp/*.cpp src/opdef/*.cpp src/util/*.cpp)
optype_collector_batch(hot_sources formats src/formats/*.cpp)
# -O1 compiles these in two thirds of the time, and they run nearly as fast.
optype_collector_batch(cold_sources analysis src/model/*.cpp
  src/compare/*.cpp src/conflicts/*.cpp src/advice/*.cpp src/hazards/*.cpp src/policy/*.cpp)
optype_collector_batch(cold_sources input src/cann/*.cpp
  src/files/*.cpp src/archives/*.cpp src/sources/*.cpp src/checkout/*.cpp src/search/*.cpp src/load/*.cpp)
optype_collector_batch(cold_sources output src/commands/*.cpp src/report/*.cpp src/output/*.cpp src/*.cpp)
add_library(optype_collector_cold OBJECT ${cold_sources})
optype_collector_optimise(optype_collector_cold -O1)

add_library(optype_collector_texts OBJECT fmt_functions.cpp ${CMAKE_CURRENT_BINARY_DIR}/catalog.cpp)
optype_collector_optimise(optype_collector_texts -O1)

# The tests link these objects, since a shared library hides what is not public.
add_library(optype_collector_objects OBJECT ${hot_sources})
optype_collector_optimise(optype_collector_objects -O2)
# In a large batch, GCC would run out of its budget before it inlined the smallest functions.
target_compile_options(optype_collector_objects PRIVATE
  $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
set(other_objects $<TARGET_OBJECTS:optype_collector_cold> $<TARGET_OBJECTS:optype_collector_texts>)
target_sources(optype_collector_objects INTERFACE ${other_objects})

set(object_libraries optype_collector_objects optype_collector_cold optype_collector_texts)
foreach(target ${object_libraries})
  target_include_directories(${target} PUBLIC src ${public_includes})
  target_link_libraries(${target} PUBLIC
    optype_collector_nlohmann_json optype_collector_fmt ${system_libraries})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  optype_collector_warnings(${target})
endforeach()
foreach(target optype_collector_objects optype_collector_cold)
  target_compile_options(${target} PRIVATE -UFMT_HEADER_ONLY)  # See fmt_functions.cpp.
  optype_collector_unity_build(${target})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endforeach()

add_library(optype_collector $<TARGET_OBJECTS:optype_collector_objects> ${other_objects})
add_library(optype_collector::optype_collector ALIAS optype_collector)
target_include_directories(optype_collector PUBLIC
  "$<BUILD_INTERFACE:${public_includes}>" $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(optype_collector PRIVATE ${system_libraries})
# Releases keep source compatibility, but structs gain fields, so each minor one has its soname.
set_target_properties(optype_collector PROPERTIES VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

foreach(target optype_collector ${object_libraries})
  target_compile_features(${target} PUBLIC cxx_std_17)
  if(NOT OPTYPE_COLLECTOR_CXX11_ABI)
    target_compile_definitions(${target} PUBLIC _GLIBCXX_USE_CXX11_ABI=0)
  endif()
endforeach()

if(OPTYPE_COLLECTOR_INSTALL)
  include(cmake/install.cmake)
endif()
