# Installs the headers and the C library, with relocatable files for CMake and pkg-config.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/ringfence")
install(DIRECTORY include/ringfence TYPE INCLUDE)
install(TARGETS ringfence EXPORT ringfence-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT ringfence-targets NAMESPACE ringfence:: DESTINATION "${package_dir}")

# Programs written for one release keep working in every later one.
write_basic_package_version_file("${PROJECT_BINARY_DIR}/ringfence-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/ringfence-config.cmake cmake/ringfence-optional.cmake
              cmake/ringfence-components.cmake
              "${PROJECT_BINARY_DIR}/ringfence-config-version.cmake"
        DESTINATION "${package_dir}")

# ringfence_pkg_config(NAME FOLDER DESCRIPTION LIBS)
function(ringfence_pkg_config name folder description libs)
  set(to_prefix "${CMAKE_INSTALL_PREFIX}")
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE from)
  cmake_path(RELATIVE_PATH to_prefix BASE_DIRECTORY "${from}")
  cmake_path(APPEND includedir [[${prefix}]] "${CMAKE_INSTALL_INCLUDEDIR}")
  cmake_path(APPEND libdir [[${prefix}]] "${CMAKE_INSTALL_LIBDIR}")
  configure_file(cmake/ringfence.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${folder}")
endfunction()

ringfence_pkg_config(ringfence-headers "${CMAKE_INSTALL_DATADIR}/pkgconfig"
                   "${PROJECT_DESCRIPTION}: the headers, for C++20" "")

if(RINGFENCE_C)
  install(TARGETS ringfence_c EXPORT ringfence-c-targets
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT ringfence-c-targets NAMESPACE ringfence:: DESTINATION "${package_dir}")
  get_property(link_options TARGET ringfence_c PROPERTY INTERFACE_LINK_OPTIONS)
  ringfence_pkg_config(ringfence "${CMAKE_INSTALL_LIBDIR}/pkgconfig"
                     "${PROJECT_DESCRIPTION}: ML-KEM and ML-DSA for C"
                     "-L\${libdir} -lringfence ${link_options}")
endif()
