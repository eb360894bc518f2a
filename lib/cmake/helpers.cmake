# Warnings for our own targets. Nothing here reaches a project that links us.
function(optype_collector_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    $<$<BOOL:${OPTYPE_COLLECTOR_WERROR}>:-Werror>)
endfunction()

# The level for a Release build. -O3 takes longer to compile, and runs no faster here.
function(optype_collector_optimise target level)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
endfunction()

# Each file takes seconds to read its headers, so batching the files cuts the build to a third.
# -DCMAKE_UNITY_BUILD=OFF compiles them one by one, as editors and clang-tidy need.
function(optype_collector_unity_build target)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
      set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 22)
    endif()
  endif()
endfunction()

# Makes one such batch of the files that match the patterns, and appends them to the list.
macro(optype_collector_batch list name)
  file(GLOB batch CONFIGURE_DEPENDS ${ARGN})
  set_source_files_properties(${batch} PROPERTIES UNITY_GROUP ${name})
  list(APPEND ${list} ${batch})
endmacro()

# Makes the target optype_collector_<name> from the first of: a parent project's target, an
# installed package, and the headers of a pinned release.
function(optype_collector_header_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "TARGET;MINIMUM;REPOSITORY;TAG" "DEFINE")
  add_library(optype_collector_${name} INTERFACE)
  if(NOT TARGET ${arg_TARGET})
    find_package(${name} ${arg_MINIMUM} CONFIG QUIET)
  endif()
  if(TARGET ${arg_TARGET})
    target_link_libraries(optype_collector_${name} INTERFACE ${arg_TARGET})
    return()
  endif()

  message(STATUS "${name} ${arg_MINIMUM} or later is not installed; using release ${arg_TAG}")
  include(FetchContent)
  # Under our own name, so that a parent project can still fetch and build the library itself.
  # SOURCE_SUBDIR names a folder without a CMakeLists.txt, so nothing is built or installed.
  string(TOLOWER optype_${name} content)
  FetchContent_Declare(${content} GIT_REPOSITORY ${arg_REPOSITORY} GIT_TAG ${arg_TAG}
    GIT_SHALLOW TRUE SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(${content})
  target_include_directories(optype_collector_${name} SYSTEM INTERFACE
    ${${content}_SOURCE_DIR}/include)
  target_compile_definitions(optype_collector_${name} INTERFACE ${arg_DEFINE})
endfunction()
