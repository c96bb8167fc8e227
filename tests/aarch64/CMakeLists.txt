# The tests of Neon. With RINGFENCE_SHORT, only those that build and run within a minute.
include_directories(..)
set(light -O1 -U__OPTIMIZE__) # as in ../parts.cmake

# on_both_cpus(NAME PROGRAM [ARGUMENT...])
function(on_both_cpus name program)
  set(cpus cortex-a72 max)
  set(kinds without with)
  foreach(cpu kind IN ZIP_LISTS cpus kinds)
    add_test(NAME "${name}, ${kind} the SHA-3 instructions"
             COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} -cpu ${cpu} $<TARGET_FILE:${program}> ${ARGN})
  endforeach()
endfunction()

# unity_program(NAME SOURCE...)
function(unity_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

add_executable(neon_answers known_answers.cpp)
on_both_cpus("ML-KEM and ML-DSA give the known answers" neon_answers)

add_executable(neon_dynamic dynamic.cpp)
add_test(NAME "run-time rings agree" COMMAND neon_dynamic)

if(RINGFENCE_SHORT)
  target_compile_options(neon_dynamic PRIVATE -O0)
  unity_program(agreement ../arch/agreement.cpp ../compiled/here.cpp)
  target_compile_options(agreement PRIVATE ${light})
  add_test(NAME "products in lanes of every width" COMMAND agreement)
  return()
endif()

add_executable(api_neon ../release/api_neon.cpp)
add_test(NAME "Neon may be named" COMMAND api_neon)

# The cases of the main suite that depend on the back end and need no library but Catch2 version 2,
# which is one header.
file(CONFIGURE OUTPUT main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
add_library(catch_main OBJECT "${CMAKE_CURRENT_BINARY_DIR}/main.cpp" ../support/vectors.cpp)
target_compile_options(catch_main PRIVATE -O0)
target_compile_definitions(catch_main PRIVATE "VECTORS_FOLDER=\"$ENV{RINGFENCE_VECTORS}\"")

unity_program(kernel_cases ../arch/cpu_test.cpp ../arch/sets_test.cpp ../ntt/lanes_test.cpp
              ../check/checksum_test.cpp ../encode/pack_test.cpp ../encode/rounding_test.cpp
              ../sample/expand_test.cpp ../symmetric/sha_test.cpp ../symmetric/hash_queue_test.cpp
              ../symmetric/tag_test.cpp ../masking/gadgets_test.cpp ../masking/kem_gadgets_test.cpp)
target_compile_options(kernel_cases PRIVATE ${light})
target_link_libraries(kernel_cases PRIVATE catch_main)
on_both_cpus("the kernels' own cases pass" kernel_cases "* - Neon")

add_library(counting_new OBJECT ../support/memory.cpp)
foreach(level IN ITEMS O0 O2)
  unity_program(memory_${level} ../schemes/ml_kem_memory_test.cpp ../schemes/ml_dsa_memory_test.cpp
                ../compiled/here.cpp)
  target_compile_options(memory_${level} PRIVATE -${level})
  target_link_libraries(memory_${level} PRIVATE catch_main counting_new)
  on_both_cpus("no secret stays on the stack at ${level}" memory_${level})
endforeach()
