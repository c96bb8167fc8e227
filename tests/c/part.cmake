# The C library, with all its sets. Only the long runs build it as a user does.
enable_language(C)
ringfence_c_library(c_library SHARED hardened)
if(RINGFENCE_EXHAUSTIVE)
  set(step 1)
else()
  set(step 11)
  target_compile_options(c_library PRIVATE -O0 -DRINGFENCE_PORTABLE_ONLY)
endif()

add_executable(api_c release/api_c.c)
set_target_properties(api_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
ringfence_test(c "every C function still works" api_c "${CMAKE_CURRENT_SOURCE_DIR}/release/stored")
if(RINGFENCE_SANITIZED) # Python cannot load that library, and the sanitizers' own are for C++
  ringfence_c_library(c_objects OBJECT hardened)
  target_compile_options(c_objects PRIVATE -O0 -DRINGFENCE_PORTABLE_ONLY)
  target_link_libraries(api_c PRIVATE c_objects)
  set_target_properties(api_c PROPERTIES LINKER_LANGUAGE CXX)
  return()
endif()
target_link_libraries(api_c PRIVATE c_library)
ringfence_test(c "the C library, from ctypes" c/calls_test.py $<TARGET_FILE:c_library> hardened)
ringfence_test(c "NIST vectors: the C library" c/vectors_test.py $<TARGET_FILE:c_library> ${step}
               ${RINGFENCE_VECTORS})
