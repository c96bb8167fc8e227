# The emulated board that the fault campaign, the leakage test and the constant-time tracer share.
# The last is optional, so for it alone the libraries may be missing.
if(RINGFENCE_FAULTS OR RINGFENCE_LEAKAGE)
  set(required REQUIRED)
endif()
find_package(fmt QUIET ${required} GLOBAL)
find_library(RINGFENCE_UNICORN unicorn ${required})
find_library(RINGFENCE_CAPSTONE capstone ${required})
if(NOT (fmt_FOUND AND RINGFENCE_UNICORN AND RINGFENCE_CAPSTONE))
  return()
endif()

add_library(emulator STATIC EXCLUDE_FROM_ALL elf.cpp image.cpp machine.cpp fast_stores.cpp memory_map.cpp)
set_target_properties(emulator PROPERTIES UNITY_BUILD ON)
target_include_directories(emulator PUBLIC ..)
target_compile_definitions(emulator PUBLIC RINGFENCE_PORTABLE_ONLY)
target_link_libraries(emulator PUBLIC ringfence::ringfence fmt::fmt "${RINGFENCE_UNICORN}"
                               PRIVATE "${RINGFENCE_CAPSTONE}" ${CMAKE_DL_LIBS})
