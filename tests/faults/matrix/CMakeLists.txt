add_executable(faults_matrix EXCLUDE_FROM_ALL main.cpp build.cpp refusals.cpp secrets.cpp wrapper.cpp)
target_include_directories(faults_matrix PRIVATE ..)
target_link_libraries(faults_matrix PRIVATE injection)
set_target_properties(faults_matrix PROPERTIES UNITY_BUILD ON)
