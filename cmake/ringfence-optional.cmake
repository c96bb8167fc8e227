# The targets that need other packages. The build and the installed package both include this, so
# the packages are looked for on the user's machine. Their absence matters only to who links them.

if(NOT TARGET ringfence::ntl AND NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  find_path(RINGFENCE_NTL_INCLUDE_DIR NTL/ZZ_pX.h)
  find_library(RINGFENCE_NTL_LIBRARY ntl)
  find_library(RINGFENCE_GMP_LIBRARY gmp)
  mark_as_advanced(RINGFENCE_NTL_INCLUDE_DIR RINGFENCE_NTL_LIBRARY RINGFENCE_GMP_LIBRARY)

  add_library(ringfence::ntl INTERFACE IMPORTED ${ringfence_scope})
  target_link_libraries(ringfence::ntl INTERFACE ringfence::ringfence)
  if(RINGFENCE_NTL_INCLUDE_DIR AND RINGFENCE_NTL_LIBRARY AND RINGFENCE_GMP_LIBRARY)
    target_include_directories(ringfence::ntl INTERFACE "${RINGFENCE_NTL_INCLUDE_DIR}")
    target_link_libraries(ringfence::ntl INTERFACE "${RINGFENCE_NTL_LIBRARY}"
                                                   "${RINGFENCE_GMP_LIBRARY}" -pthread)
  else()
    # No such target exists, so CMake names it in its error.
    target_link_libraries(ringfence::ntl INTERFACE missing::install-NTL-and-GMP-for-ringfence-ntl)
  endif()
endif()

if(NOT TARGET ringfence::freivalds AND TARGET ringfence::ntl)
  find_path(RINGFENCE_EIGEN_INCLUDE_DIR Eigen/Core PATH_SUFFIXES eigen3)
  mark_as_advanced(RINGFENCE_EIGEN_INCLUDE_DIR)

  add_library(ringfence::freivalds INTERFACE IMPORTED ${ringfence_scope})
  target_link_libraries(ringfence::freivalds INTERFACE ringfence::ntl)
  if(RINGFENCE_EIGEN_INCLUDE_DIR)
    target_include_directories(ringfence::freivalds INTERFACE "${RINGFENCE_EIGEN_INCLUDE_DIR}")
  else()
    target_link_libraries(ringfence::freivalds INTERFACE missing::install-Eigen-for-ringfence-freivalds)
  endif()
endif()

# A project that has found OpenSSL keeps its choice. find_package(OpenSSL) is not called here, since
# it would settle that choice for a project that has yet to make it.
if(NOT TARGET ringfence::hybrid AND NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  add_library(ringfence::hybrid INTERFACE IMPORTED ${ringfence_scope})
  target_link_libraries(ringfence::hybrid INTERFACE ringfence::ringfence)
  if(TARGET OpenSSL::Crypto)
    target_link_libraries(ringfence::hybrid INTERFACE OpenSSL::Crypto)
  else()
    find_path(RINGFENCE_CRYPTO_INCLUDE_DIR openssl/core_names.h # which came with 3.0
              HINTS ${OPENSSL_ROOT_DIR} ENV OPENSSL_ROOT_DIR PATH_SUFFIXES include)
    find_library(RINGFENCE_CRYPTO_LIBRARY crypto
                 HINTS ${OPENSSL_ROOT_DIR} ENV OPENSSL_ROOT_DIR PATH_SUFFIXES lib lib64)
    mark_as_advanced(RINGFENCE_CRYPTO_INCLUDE_DIR RINGFENCE_CRYPTO_LIBRARY)
    if(RINGFENCE_CRYPTO_INCLUDE_DIR AND RINGFENCE_CRYPTO_LIBRARY)
      target_include_directories(ringfence::hybrid INTERFACE "${RINGFENCE_CRYPTO_INCLUDE_DIR}")
      target_link_libraries(ringfence::hybrid INTERFACE "${RINGFENCE_CRYPTO_LIBRARY}"
                                                        ${CMAKE_DL_LIBS} -pthread)
    else()
      target_link_libraries(ringfence::hybrid INTERFACE missing::install-OpenSSL-3-for-ringfence-hybrid)
    endif()
  endif()
endif()

# Where FetchContent leads find_package to this build, CMake includes this extra file.
set(ringfence_extra "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/ringfence-extra.cmake")
if(ringfence_scope AND NOT EXISTS "${ringfence_extra}")
  file(WRITE "${ringfence_extra}"
       "include([[${CMAKE_CURRENT_LIST_DIR}/ringfence-components.cmake]])\n")
endif()
unset(ringfence_extra)
