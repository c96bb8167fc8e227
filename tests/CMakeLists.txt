set(RINGFENCE_VECTORS "" CACHE PATH "The folder of NIST's vectors; without it those tests skip")
option(RINGFENCE_EXHAUSTIVE "Make the long runs" OFF)
option(RINGFENCE_SANITIZED "Leave out the tests that sanitizers defeat or do not reach" OFF)

find_package(Catch2 REQUIRED)
find_package(fmt REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)
include(Catch)

# Everything that the test programs share, with the headers compiled once.
add_library(test_support STATIC support/main.cpp support/ntl_product.cpp support/vectors.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC ringfence::ntl fmt::fmt Catch2::Catch2 Threads::Threads)
set_property(SOURCE support/vectors.cpp PROPERTY COMPILE_DEFINITIONS
             "VECTORS_FOLDER=\"${RINGFENCE_VECTORS}\"")
if(RINGFENCE_EXHAUSTIVE)
  target_compile_definitions(test_support PUBLIC EXHAUSTIVE)
endif()
add_library(test_headers OBJECT support/precompiled.cpp)
target_link_libraries(test_headers PRIVATE test_support)
target_precompile_headers(test_headers PRIVATE support/test.hpp)

# ringfence_test(NAME SOURCE...): a Catch2 program, each of whose cases is a CTest test.
function(ringfence_test name)
  add_executable(${name}_tests ${ARGN})
  target_link_libraries(${name}_tests PRIVATE test_support)
  target_precompile_headers(${name}_tests REUSE_FROM test_headers)
  catch_discover_tests(${name}_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()

ringfence_test(basics
  core/core_test.cpp arch/cpu_test.cpp ring/zq_test.cpp ring/primes_test.cpp ring/poly_test.cpp
  symmetric/sha_test.cpp symmetric/hash_queue_test.cpp encode/pack_test.cpp
  encode/rounding_test.cpp sample/expand_test.cpp interop/interop_test.cpp)
set(many_rings ntt/shapes_test.cpp ntt/narrow_primes_test.cpp ntt/wide_primes_test.cpp)
ringfence_test(ntt
  ${many_rings} ntt/transform_test.cpp ntt/large_test.cpp ntt/product_test.cpp ntt/lanes_test.cpp)
if(NOT RINGFENCE_EXHAUSTIVE)
  # These take far longer to optimise than to run.
  set_source_files_properties(support/main.cpp ${many_rings} PROPERTIES
                              COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
endif()
ringfence_test(check check/checksum_test.cpp check/faults_test.cpp check/engines_test.cpp)
ringfence_test(schemes
  schemes/ml_kem_test.cpp schemes/ml_kem_vectors_test.cpp schemes/ml_dsa_test.cpp
  schemes/ml_dsa_vectors_test.cpp schemes/ml_dsa_forgery_test.cpp schemes/glitch_test.cpp)
ringfence_test(encryption
  support/encryption.cpp schemes/encryption_test.cpp schemes/fo_kem_test.cpp)
ringfence_test(workbench
  ring/operations_test.cpp encode/serialize_test.cpp sample/distributions_test.cpp
  estimate/estimate_test.cpp)
ringfence_test(masking masking/gadgets_test.cpp schemes/masked_nttru_test.cpp)
ringfence_test(nttru symmetric/aes_test.cpp schemes/nttru_test.cpp)
ringfence_test(freivalds freivalds/verifier_test.cpp freivalds/signatures_test.cpp)
target_link_libraries(freivalds_tests PRIVATE ringfence::freivalds)
ringfence_test(threads schemes/threads_test.cpp)

function(ringfence_script name script)
  add_test(NAME "${name}" COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
endfunction()

ringfence_script("the estimator reports, warns and refuses" examples/estimate_test.py
                 $<TARGET_FILE:estimate>)
add_test(NAME "an NTRU key generation needs only the public API" COMMAND ntru_keygen)
add_test(NAME "a toy BFV needs only the public API" COMMAND toy_bfv)
ringfence_script("polymul reads files as people save them" examples/polymul_test.py
                 $<TARGET_FILE:polymul>)
ringfence_script("a verifier keeps only the compressed key" examples/freivalds_test.py
                 $<TARGET_FILE:freivalds_signer> $<TARGET_FILE:freivalds_verifier>)
add_test(NAME "the demo runs" COMMAND demo)

ringfence_test(key_files interop/der_test.cpp interop/pem_test.cpp)
add_subdirectory(cli)

if(RINGFENCE_SANITIZED)
  return()
endif()

add_subdirectory(release)

foreach(system linux bsd)
  add_executable(${system}_random core/system_random.cpp)
  target_link_libraries(${system}_random PRIVATE ringfence::ringfence)
  target_link_options(${system}_random PRIVATE LINKER:--wrap=getrandom)
  add_test(NAME "SystemRandom works with the call of ${system}" COMMAND ${system}_random)
endforeach()
target_compile_options(bsd_random PRIVATE -U__linux__)

# These replace operator new, or need flags of their own.
ringfence_test(memory schemes/memory_test.cpp)
ringfence_test(freivalds_memory freivalds/memory_test.cpp)
add_executable(debug_memory_tests schemes/memory_test.cpp)
target_link_libraries(debug_memory_tests PRIVATE test_support)
target_compile_options(debug_memory_tests PRIVATE -O0)
add_test(NAME "a debug build keeps the limits on memory" COMMAND debug_memory_tests)

# One small program that needs no framework, files or threads, so an emulator can run it too.
function(ringfence_agreement name description)
  add_executable(${name} arch/agreement.cpp)
  target_link_libraries(${name} PRIVATE ringfence::ringfence)
  target_compile_options(${name} PRIVATE ${ARGN})
  add_test(NAME "back ends agree ${description}" COMMAND ${name})
endfunction()
ringfence_agreement(agreement_narrow "without __int128 or immintrin.h"
                    -U__SIZEOF_INT128__ -DRINGFENCE_PORTABLE_ONLY)
ringfence_agreement(agreement_debug "at -O0" -O0)
ringfence_agreement(agreement_fast_math "under -ffast-math" -ffast-math)
