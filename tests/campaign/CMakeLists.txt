# The fault campaign, for any firmware.
add_executable(campaign main.cpp names.cpp options.cpp report.cpp target.cpp)
set_target_properties(campaign PROPERTIES UNITY_BUILD ON)
target_compile_options(campaign PRIVATE -O0) # all the time goes to the libraries
target_link_libraries(campaign PRIVATE injection)
