find_package(Threads REQUIRED)

# Faults in one call of any image.
add_library(injection STATIC injector.cpp trace.cpp schedule.cpp exclusions.cpp fast_forward.cpp
                             whole_call.cpp)
target_link_libraries(injection PUBLIC emulator)

add_executable(faults main.cpp transforms.cpp verdicts.cpp)
target_link_libraries(faults PRIVATE injection Threads::Threads)
set_target_properties(injection faults PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
