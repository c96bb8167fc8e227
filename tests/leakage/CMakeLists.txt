find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_library(RINGFENCE_UNICORN unicorn REQUIRED)
find_library(RINGFENCE_CAPSTONE capstone REQUIRED)

add_executable(leakage main.cpp recorder.cpp statistics.cpp targets.cpp
                       ../faults/image.cpp ../faults/machine.cpp)
set_target_properties(leakage PROPERTIES UNITY_BUILD ON)
target_include_directories(leakage PRIVATE ..)
target_compile_definitions(leakage PRIVATE RINGFENCE_PORTABLE_ONLY)
set_property(SOURCE statistics.cpp PROPERTY COMPILE_OPTIONS -O3) # to vectorise the sums
target_link_libraries(leakage PRIVATE ringfence::ringfence fmt::fmt "${RINGFENCE_UNICORN}"
                                      "${RINGFENCE_CAPSTONE}" Threads::Threads)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(leakage PRIVATE -mpopcnt)
endif()
