cmake_minimum_required(VERSION 3.18...3.28)
project(consumer LANGUAGES CXX)
include(CTest)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(optype_collector GIT_REPOSITORY ${FROM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(optype_collector)
else()
  find_package(optype_collector 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE optype_collector::optype_collector)
