find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_library(RINGFENCE_UNICORN unicorn REQUIRED)
find_library(RINGFENCE_CAPSTONE capstone REQUIRED)

add_executable(faults main.cpp image.cpp machine.cpp injector.cpp transforms.cpp verdicts.cpp)
set_target_properties(faults PROPERTIES UNITY_BUILD ON)
target_include_directories(faults PRIVATE ..)
target_compile_definitions(faults PRIVATE RINGFENCE_PORTABLE_ONLY)
target_link_libraries(faults PRIVATE ringfence::ringfence fmt::fmt "${RINGFENCE_UNICORN}"
                                     "${RINGFENCE_CAPSTONE}" Threads::Threads)
