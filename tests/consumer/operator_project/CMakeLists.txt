# Stands in for an operator project: it packs the folder STAGING into an installer.
cmake_minimum_required(VERSION 3.18...3.28)
project(operator_project LANGUAGES NONE)

add_custom_target(installer ALL COMMAND makeself --quiet ${STAGING} custom_opp.run my_ops true)
include(gate.cmake)
