# 3.18 brings FetchContent's SOURCE_SUBDIR, which lets us take headers without their build.
cmake_minimum_required(VERSION 3.18...3.28)
project(optype_collector VERSION 1.4.0 LANGUAGES CXX
  DESCRIPTION "Lists CANN OpTypes and finds conflicts between operator packages")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)

option(OPTYPE_COLLECTOR_CLI "Build the command-line tool" ${is_top_level})
option(OPTYPE_COLLECTOR_INSTALL "Add install rules" ${is_top_level})
option(OPTYPE_COLLECTOR_CXX11_ABI "OFF builds for _GLIBCXX_USE_CXX11_ABI=0" ON)
option(OPTYPE_COLLECTOR_STATIC_CLI "Link the tool fully statically" OFF)
option(OPTYPE_COLLECTOR_WERROR "Treat compiler warnings as errors" OFF)

if(is_top_level)
  option(BUILD_SHARED_LIBS "Build a shared library instead of a static one" OFF)
  option(BUILD_TESTING "Build the tests, which need Catch2" ON)
  option(OPTYPE_COLLECTOR_FUZZ "Build the libFuzzer targets, which need clang" OFF)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_STANDARD 17 CACHE STRING "C++ standard")
  set(CMAKE_CXX_EXTENSIONS OFF)
endif()

include(GNUInstallDirs)
include(lib/cmake/helpers.cmake)

add_subdirectory(lib)
if(OPTYPE_COLLECTOR_CLI)
  add_subdirectory(tools)
endif()
if(is_top_level AND BUILD_TESTING AND OPTYPE_COLLECTOR_CLI)
  enable_testing()
  add_subdirectory(tests)
endif()
if(is_top_level AND OPTYPE_COLLECTOR_INSTALL)
  include(tools/packaging.cmake)
endif()
