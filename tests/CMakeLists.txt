set(RINGFENCE_VECTORS "" CACHE PATH "The folder of NIST's vectors; without it those tests skip")
option(RINGFENCE_EXHAUSTIVE "Make the long runs" OFF)
option(RINGFENCE_SANITIZED "Leave out the tests that sanitizers defeat or do not reach" OFF)
option(RINGFENCE_SAMPLE "Build only the share of the tests that CI runs under sanitizers" OFF)
option(RINGFENCE_FUZZERS "Build the fuzzers, which need the flags of the fuzz preset" OFF)

find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)
include(Catch)
include(parts.cmake)

# What all test programs share.
add_library(test_support STATIC support/ntl_product.cpp support/vectors.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC ringfence::freivalds fmt::fmt Catch2::Catch2
                                          Threads::Threads)
set_property(SOURCE support/vectors.cpp PROPERTY COMPILE_DEFINITIONS
             "VECTORS_FOLDER=\"${RINGFENCE_VECTORS}\"")
if(RINGFENCE_EXHAUSTIVE)
  target_compile_definitions(test_support PUBLIC EXHAUSTIVE)
endif()
if(RINGFENCE_SAMPLE)
  include(sample.cmake)
endif()
if(NOT TARGET Catch2::Catch2WithMain) # which some systems build version 2 without
  file(CONFIGURE OUTPUT main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(catch_main STATIC "${CMAKE_CURRENT_BINARY_DIR}/main.cpp")
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
  add_library(Catch2::Catch2WithMain ALIAS catch_main)
endif()
foreach(kind IN ITEMS light quick)
  ringfence_batch(${kind}_headers ${kind} support/precompiled.cpp)
  target_precompile_headers(${kind}_headers PRIVATE support/test.hpp)
endforeach()
foreach(scheme IN ITEMS ml_kem ml_dsa nttru encryption)
  ringfence_batch(compiled_${scheme} optimised compiled/${scheme}.cpp)
endforeach()
if(NOT RINGFENCE_SANITIZED)
  ringfence_batch(counting_new optimised support/memory.cpp)
endif()

# The schemes.
ringfence_cases(ml-kem SCHEMES ml_kem
  QUICK schemes/ml_kem_test.cpp schemes/ml_kem_vectors_test.cpp schemes/ml_kem_glitch_test.cpp
        schemes/ml_kem_memory_test.cpp schemes/ml_kem_hardened_test.cpp
        schemes/ml_kem_hardened_faults_test.cpp schemes/ml_kem_witness_test.cpp
        schemes/masked_ml_kem_test.cpp)
ringfence_cases(ml-dsa SCHEMES ml_dsa
  QUICK schemes/ml_dsa_test.cpp schemes/ml_dsa_vectors_test.cpp schemes/ml_dsa_glitch_test.cpp
        schemes/ml_dsa_forgery_test.cpp schemes/ml_dsa_rejection_test.cpp
        schemes/ml_dsa_memory_test.cpp schemes/ml_dsa_hardened_test.cpp
        schemes/ml_dsa_hardened_faults_test.cpp)
ringfence_cases(self-test SCHEMES ml_kem ml_dsa QUICK schemes/known_answers_test.cpp)
ringfence_cases(nttru SCHEMES nttru QUICK schemes/nttru_test.cpp schemes/masked_nttru_test.cpp)
ringfence_cases(encryption SCHEMES encryption
  LIGHT schemes/encryption_test.cpp schemes/fo_kem_test.cpp)
ringfence_cases(freivalds OPTIMISED freivalds/memory_test.cpp
  LIGHT freivalds/verifier_test.cpp freivalds/signatures_test.cpp)
ringfence_cases(key-files SCHEMES ml_kem ml_dsa
  QUICK interop/der_test.cpp interop/pem_test.cpp interop/certificate_test.cpp)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread") # a build for this part alone, and its two schemes
  ringfence_cases(threads QUICK schemes/threads_test.cpp compiled/here.cpp)
else()
  ringfence_cases(threads SCHEMES ml_kem ml_dsa QUICK schemes/threads_test.cpp)
endif()

# What they are made of.
ringfence_cases(basics
  LIGHT core/core_test.cpp core/bytes_test.cpp symmetric/sha_test.cpp symmetric/tag_test.cpp
        encode/rounding_test.cpp sample/distributions_test.cpp sample/expand_test.cpp
        firmware/random_test.cpp
  EITHER arch/cpu_test.cpp arch/sets_test.cpp ring/primes_test.cpp ring/zq_test.cpp
         symmetric/hash_queue_test.cpp
         symmetric/aes_test.cpp encode/pack_test.cpp encode/serialize_test.cpp
         estimate/estimate_test.cpp
  QUICK ring/poly_test.cpp ring/operations_test.cpp ring/integers_test.cpp ring/words_test.cpp
        interop/interop_test.cpp)
ringfence_cases(ntt
  LIGHT check/faults_test.cpp ntt/large_test.cpp
  EITHER ntt/transform_test.cpp ntt/lanes_test.cpp check/checksum_test.cpp check/engines_test.cpp
  QUICK ntt/shapes_test.cpp ntt/product_test.cpp ntt/spectrum_test.cpp ntt/memory_test.cpp)
ringfence_cases(widths QUICK ntt/widths_test.cpp check/fused_test.cpp)
ringfence_cases(dynamic
  EITHER dynamic/product_test.cpp dynamic/operations_test.cpp dynamic/rns_test.cpp
         dynamic/checked_test.cpp
  QUICK dynamic/values_test.cpp dynamic/mistakes_test.cpp)
ringfence_cases(masking
  EITHER masking/gadgets_test.cpp masking/kem_gadgets_test.cpp masking/policy_test.cpp)
ringfence_cases(compose QUICK compose/values_test.cpp compose/verifying_test.cpp)

# The examples, the hybrids, the C library and the tool.
if(NOT RINGFENCE_SAMPLE)
  include(examples.cmake)
  include(hybrid/part.cmake)
  include(c/part.cmake)
  add_subdirectory(cli)
endif()

if(RINGFENCE_FUZZERS)
  add_subdirectory(fuzz)
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  ringfence_batch(compiled_keccak optimised compiled/keccak.cpp)
  target_compile_options(compiled_keccak PRIVATE -O2 -fno-sanitize=all)
  ringfence_link_first(compiled_keccak ml-kem_cases ml-dsa_cases nttru_cases encryption_cases
                       freivalds_cases key-files_cases freivalds_signer freivalds_verifier
                       cli faulty_cli schemes_fuzzer freivalds_fuzzer der_fuzzer pem_fuzzer)
endif()
if(NOT RINGFENCE_SANITIZED)
  include(flags.cmake)
  add_subdirectory(release)
  set_property(DIRECTORY release PROPERTY LABELS release)
  # Each of these includes the umbrella header, so in one batch none gains a declaration.
  set_property(SOURCE release/api_arithmetic.cpp release/api_schemes.cpp DIRECTORY release
               PROPERTY UNITY_GROUP umbrella)
  set_target_properties(api PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  ringfence_part(release api stored stored_freivalds)
  # later_release(PROGRAM TEST [ARGUMENT...]): a program of that folder that its own list lacks.
  function(later_release program test)
    add_executable(${program} release/${program}.cpp)
    target_link_libraries(${program} PRIVATE ringfence::ringfence)
    target_compile_options(${program} PRIVATE -O0 -DRINGFENCE_PORTABLE_ONLY)
    ringfence_test(release "${test}" ${program} ${ARGN})
  endfunction()
  later_release(api_vocabulary "the names in public declarations still work")
  target_link_libraries(api_vocabulary PRIVATE ringfence::ntl)
  later_release(api_hardened "the hardened schemes still work")
  later_release(api_self_test "the self-tests still pass")
  later_release(api_masked_ml_kem "masked ML-KEM and its gadgets still work")
  later_release(api_operations "powers, digits, input and products of spectra still work")
  later_release(api_estimates "the run-time Gaussian and the estimates for any KEM still work")
  later_release(api_dynamic "rings that are chosen at run time still work")
  target_link_libraries(api_dynamic PRIVATE ringfence::ntl fmt::fmt)
  later_release(api_certificates "stored certificates still give their keys"
                "${CMAKE_CURRENT_SOURCE_DIR}/release/stored")
  later_release(api_neon "Neon may be named on any machine")
  later_release(stored_dynamic "values of run-time rings are still packed as they were")
  later_release(stored_shares "keys that were saved as shares still open"
                "${CMAKE_CURRENT_SOURCE_DIR}/release/stored")
  target_sources(stored_shares PRIVATE release/stored_main.cpp)
  later_release(api_hybrid "the hybrids and HPKE still work")
  later_release(stored_hybrid "stored hybrid keys and sealed messages still open"
                "${CMAKE_CURRENT_SOURCE_DIR}/release/stored")
  target_sources(stored_hybrid PRIVATE release/stored_main.cpp)
  target_link_libraries(api_hybrid PRIVATE ringfence::hybrid)
  target_link_libraries(stored_hybrid PRIVATE ringfence::hybrid)
endif()

get_property(parts GLOBAL PROPERTY ringfence_parts)
list(JOIN parts " " parts)
file(WRITE "${PROJECT_BINARY_DIR}/parts.txt" "${parts}\n")
