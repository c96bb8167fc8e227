add_executable(experiments main.cpp thesis.cpp module_lwr.cpp plain_lwe.cpp)
target_link_libraries(experiments PRIVATE ringfence::ntl)
