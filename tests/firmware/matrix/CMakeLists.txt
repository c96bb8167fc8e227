# The images that `cmake/run faults-matrix` attacks. RINGFENCE_MATRIX lists builds such as m7-O3,
# m4-Os-lto and m3-O2-clang. The compiler is the toolchain file's.
set(examples "${PROJECT_SOURCE_DIR}/examples/firmware")
# The campaign stands in for functions of the board, so those must keep their names.
set_source_files_properties("${examples}/board/board.c" PROPERTIES COMPILE_OPTIONS "-O2;-fno-lto")

# Each image names its own core. Given two, the linker would pick libraries for neither.
foreach(variable IN ITEMS ASM_FLAGS C_FLAGS CXX_FLAGS CXX_LINK_EXECUTABLE)
  string(REGEX REPLACE "-m(cpu|float-abi)=[^ ]+" "" CMAKE_${variable} "${CMAKE_${variable}}")
endforeach()

# matrix_image(NAME SOURCE...): an image of the current build, with its flags.
function(matrix_image name)
  set(target ${name}_${build})
  add_executable(${target} EXCLUDE_FROM_ALL "${examples}/board/board.c" ${ARGN})
  set_target_properties(${target} PROPERTIES SUFFIX .elf LINKER_LANGUAGE CXX
                                             RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_include_directories(${target} PRIVATE "${examples}/board" "${examples}/c_api")
  target_link_libraries(${target} PRIVATE ringfence::ringfence)
  target_compile_options(${target} PRIVATE ${flags})
  target_link_options(${target} PRIVATE ${flags} "-L${examples}/board" -Tstm32f405.ld)
  add_dependencies(matrix_${build} ${target})
endfunction()

foreach(build IN LISTS RINGFENCE_MATRIX)
  string(REGEX MATCH "^(m[0-9]+)(-O.)(-lto)?" matched ${build})
  set(flags -mcpu=cortex-${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
  if(CMAKE_MATCH_1 STREQUAL "m3")
    list(APPEND flags -mfloat-abi=soft)
  else()
    list(APPEND flags -mfloat-abi=hard)
  endif()
  if(CMAKE_MATCH_3)
    list(APPEND flags -flto -flto-partition=one)
  endif()
  add_custom_target(matrix_${build})
  matrix_image(boot "${examples}/secure_boot.c" blank.S
               "${PROJECT_SOURCE_DIR}/include/ringfence/c/ringfence.cpp")
  target_compile_definitions(boot_${build} PRIVATE RINGFENCE_C_ML_DSA_65)
  matrix_image(callers callers.cpp)
  if(build MATCHES "^m4-O[2s]$") # the two builds that get every row
    matrix_image(research research.cpp)
    matrix_image(wrapper "${examples}/c_api/ringfence_c.cpp" wrapper.c)
  endif()
endforeach()
