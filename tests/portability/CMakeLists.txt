# Tests for other machines and standard libraries. They need nothing but the compiler.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
link_libraries(ringfence::ringfence)
set(python "${Python3_EXECUTABLE}" -B)
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_CROSSCOMPILING)
  add_subdirectory(../aarch64 aarch64)
  add_subdirectory(../../bench/aarch64 count EXCLUDE_FROM_ALL)
  if(RINGFENCE_SHORT)
    return()
  endif()
endif()

add_library(api OBJECT ../release/api_arithmetic.cpp ../release/api_schemes.cpp
                       ../release/api_key_files.cpp ../release/api_masking.cpp)
target_compile_options(api PRIVATE -O0)
set_target_properties(api PROPERTIES UNITY_BUILD ON)
set_property(SOURCE ../release/api_masking.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON) # names clash

if(WIN32)
  target_compile_options(api PRIVATE -include "${here}/windows_macros.hpp")
  add_executable(api_program api_main.cpp $<TARGET_OBJECTS:api>)
  add_test(NAME "no header uses a name that windows.h defines"
           COMMAND ${python} "${here}/windows_names_test.py" "${CMAKE_CXX_COMPILER}")
  return()
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_executable(api_program api_main.cpp $<TARGET_OBJECTS:api>)
  add_test(NAME "the public calls work" COMMAND api_program)
  return()
endif()
set_target_properties(api PROPERTIES EXCLUDE_FROM_ALL ON)

add_executable(known_answers ../release/stored_main.cpp ../release/stored.cpp)
target_compile_options(known_answers PRIVATE -O1 -U__OPTIMIZE__) # light, as in ../parts.cmake
add_test(NAME "known answers" COMMAND known_answers "${here}/../release/stored")

add_executable(records ../firmware/records.cpp)
add_test(NAME "published vectors" COMMAND ${python} "${here}/../firmware/jobs.py" --all
         ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:records>)
set_tests_properties("published vectors" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64") # QEMU's own choice of CPU has them
  add_test(NAME "published vectors, without the SHA-3 instructions"
           COMMAND ${python} "${here}/../firmware/jobs.py" --all ${CMAKE_CROSSCOMPILING_EMULATOR}
                   -cpu cortex-a72 $<TARGET_FILE:records>)
  set_tests_properties("published vectors, without the SHA-3 instructions"
                       PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")
endif()

add_executable(agreement ../arch/agreement.cpp ../compiled/here.cpp)
set_target_properties(agreement PROPERTIES UNITY_BUILD ON)
target_include_directories(agreement PRIVATE ..)
add_test(NAME "products in lanes of every width" COMMAND agreement)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_test(NAME "a file built for AVX2 does not spoil the others" COMMAND ${python}
           "${here}/mixed_flags_test.py" "${CMAKE_CXX_COMPILER}" ${CMAKE_CROSSCOMPILING_EMULATOR})
endif()
