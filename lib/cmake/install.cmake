include(CMakePackageConfigHelpers)

install(TARGETS optype_collector EXPORT optype_collector)
install(DIRECTORY include/ ${CMAKE_CURRENT_BINARY_DIR}/include/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} FILES_MATCHING PATTERN "*.h")

get_target_property(library_type optype_collector TYPE)
string(COMPARE EQUAL ${library_type} SHARED_LIBRARY is_shared)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/optype_collector)
install(EXPORT optype_collector NAMESPACE optype_collector::
  FILE optype_collector-targets.cmake DESTINATION ${package_dir})
file(RELATIVE_PATH package_to_bin
  ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/optype_collector ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(cmake/optype_collector-config.cmake.in optype_collector-config.cmake @ONLY)
write_basic_package_version_file(optype_collector-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(FILES
  ${CMAKE_CURRENT_BINARY_DIR}/optype_collector-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/optype_collector-config-version.cmake
  DESTINATION ${package_dir})

# Paths in the .pc file are relative to it, so the install can be moved.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH prefix_to_lib ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(NOT OPTYPE_COLLECTOR_CXX11_ABI)
  set(pc_abi_flag -D_GLIBCXX_USE_CXX11_ABI=0)
endif()
if(NOT is_shared)
  # Not private: a static library needs them even when the program is linked dynamically.
  set(pc_libs -pthread)
  set(pc_requires "Requires: libarchive zlib")
endif()
configure_file(cmake/optype_collector.pc.in optype_collector.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/optype_collector.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
