# What was released keeps working. These show that, not speed, so they are built the quick way.
add_compile_options(-O0)
add_compile_definitions(RINGFENCE_PORTABLE_ONLY)

add_executable(api api.cpp api_arithmetic.cpp api_schemes.cpp api_masking.cpp api_key_files.cpp
                   api_research.cpp api_freivalds.cpp)
target_link_libraries(api PRIVATE ringfence::freivalds fmt::fmt)
add_test(NAME "a program that uses every public call still works" COMMAND api)

add_executable(stored stored_main.cpp stored.cpp)
target_link_libraries(stored PRIVATE ringfence::ringfence)
add_test(NAME "stored keys, ciphertexts and signatures still open"
         COMMAND stored "${CMAKE_CURRENT_SOURCE_DIR}/stored")

add_executable(stored_freivalds stored_main.cpp stored_freivalds.cpp)
target_link_libraries(stored_freivalds PRIVATE ringfence::freivalds)
add_test(NAME "stored unstructured keys and signatures still open"
         COMMAND stored_freivalds "${CMAKE_CURRENT_SOURCE_DIR}/stored")
