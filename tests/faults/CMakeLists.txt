find_package(Threads REQUIRED)

add_executable(faults main.cpp injector.cpp transforms.cpp verdicts.cpp)
set_target_properties(faults PROPERTIES UNITY_BUILD ON)
target_link_libraries(faults PRIVATE emulator Threads::Threads)
