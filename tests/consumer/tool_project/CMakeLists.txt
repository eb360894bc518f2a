# Stands in for a project that runs the tool and links nothing of ours.
cmake_minimum_required(VERSION 3.18...3.28)
project(tool_project LANGUAGES CXX)

include(target.cmake)
