add_executable(coprimes tables.cpp figures.cpp)
target_link_libraries(coprimes PRIVATE ringfence::ntl) # for GMP
