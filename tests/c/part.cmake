# The C library, with all its sets. Only the long runs without sanitizers build it as a user does.
enable_language(C)
add_executable(api_c release/api_c.c)
set_target_properties(api_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
ringfence_test(c "every C function still works" api_c "${CMAKE_CURRENT_SOURCE_DIR}/release/stored")

if(RINGFENCE_SANITIZED) # Python cannot load such a library, and the sanitizers' own are for C++
  ringfence_c_library(c_library OBJECT hardened)
  set_target_properties(api_c PROPERTIES LINKER_LANGUAGE CXX)
else()
  set(step 11)
  if(RINGFENCE_EXHAUSTIVE)
    set(step 1)
  endif()
  ringfence_c_library(c_library SHARED hardened)
  ringfence_test(c "the C library, from ctypes" c/calls_test.py $<TARGET_FILE:c_library> hardened)
  ringfence_test(c "NIST vectors: the C library" c/vectors_test.py $<TARGET_FILE:c_library> ${step}
                 ${RINGFENCE_VECTORS})
endif()
target_link_libraries(api_c PRIVATE c_library)
if(RINGFENCE_SANITIZED OR NOT RINGFENCE_EXHAUSTIVE)
  target_compile_options(c_library PRIVATE -O0 -DRINGFENCE_PORTABLE_ONLY)
endif()
