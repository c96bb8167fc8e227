# The optional peers, as the targets tfhe_peer and scheme_peers. Each defines WITH_<PEER> for those
# that this machine has.
add_library(tfhe_peer INTERFACE)
add_library(scheme_peers INTERFACE)

find_package(liboqs 0.12 CONFIG QUIET) # the first with the final ML-KEM and ML-DSA
if(liboqs_FOUND)
  find_package(Threads REQUIRED)
  target_link_libraries(scheme_peers INTERFACE OQS::oqs Threads::Threads)
  target_compile_definitions(scheme_peers INTERFACE WITH_LIBOQS)
endif()

find_program(RINGFENCE_CARGO cargo)
if(NOT RINGFENCE_CARGO)
  return()
endif()

set(environment "RUSTFLAGS=-C target-cpu=native")
find_program(RINGFENCE_PEER_CC clang-19)
if(RINGFENCE_PEER_CC)
  # Left to itself, bindgen takes the newest libclang, whose output it may not understand.
  file(REAL_PATH "${RINGFENCE_PEER_CC}" clang)
  cmake_path(GET clang PARENT_PATH clang_bin)
  list(APPEND environment "CC=${RINGFENCE_PEER_CC}" "LIBCLANG_PATH=${clang_bin}/../lib")
  if(NOT liboqs_FOUND)
    set(features --features liboqs)
    target_compile_definitions(scheme_peers INTERFACE WITH_LIBOQS)
  endif()
endif()

# The crates are built once, in a folder that all presets share.
cmake_path(SET folder NORMALIZE "${PROJECT_BINARY_DIR}/../peers")
set(crates "${folder}/release/libpeers.a")
add_custom_target(peers
  COMMAND "${CMAKE_COMMAND}" -E env ${environment} "${RINGFENCE_CARGO}" build --release --locked
          ${features} --manifest-path "${CMAKE_CURRENT_SOURCE_DIR}/Cargo.toml"
          --target-dir "${folder}"
  BYPRODUCTS "${crates}" USES_TERMINAL VERBATIM)
foreach(target IN ITEMS tfhe_peer scheme_peers)
  add_dependencies(${target} peers)
  target_link_libraries(${target} INTERFACE "${crates}" ${CMAKE_DL_LIBS})
endforeach()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.lock)
file(READ Cargo.lock lock)
string(REGEX MATCH "name = \"tfhe-ntt\"\nversion = \"([^\"]+)" _ "${lock}")
target_compile_definitions(tfhe_peer INTERFACE WITH_TFHE "TFHE_VERSION=\"${CMAKE_MATCH_1}\"")
string(REGEX MATCH "name = \"aws-lc-sys\"\nversion = \"([^\"]+)" _ "${lock}")
string(REPLACE . _ prefix "aws_lc_${CMAKE_MATCH_1}_")
target_compile_definitions(scheme_peers INTERFACE WITH_AWS_LC AWS_LC_PREFIX=${prefix})
