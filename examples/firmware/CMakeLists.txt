# Firmware for the Cortex-M4. Configure with toolchains/arm-none-eabi.cmake.

add_library(board OBJECT board/board.c)
target_include_directories(board PUBLIC board)
target_link_directories(board PUBLIC board)
target_link_libraries(board PUBLIC ringfence::ringfence)

# ringfence_firmware(NAME CHIP LIBRARY...): links NAME.elf and NAME.bin for a chip in board/.
function(ringfence_firmware name chip)
  add_executable(${name} $<TARGET_OBJECTS:board>)
  set_target_properties(${name} PROPERTIES SUFFIX .elf LINKER_LANGUAGE CXX
                                           RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE ${ARGN} $<TARGET_PROPERTY:board,INTERFACE_LINK_LIBRARIES>)
  set(board "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/board")
  target_link_options(${name} PRIVATE "-L${board}" "-T${board}/${chip}.ld")
  set_property(TARGET ${name} PROPERTY LINK_DEPENDS "${board}/${chip}.ld" "${board}/sections.ld")
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND "${CMAKE_OBJCOPY}" -O binary $<TARGET_FILE:${name}> "${PROJECT_BINARY_DIR}/${name}.bin")
endfunction()

# ringfence_objects(NAME SOURCE...): code that several images may share.
function(ringfence_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/c_api")
  target_link_libraries(${name} PRIVATE board)
endfunction()

ringfence_objects(glitch glitch.cpp)
ringfence_objects(exchange exchange.cpp)
ringfence_objects(masked_demo masked.cpp)
ringfence_objects(c_api c_api/ringfence_c.cpp)
ringfence_c_library(c_library STATIC hardened ML-KEM-768 ML-DSA-65)
ringfence_objects(loader secure_boot.c)

find_program(RINGFENCE_HOST_CXX NAMES c++ g++ clang++ REQUIRED)
set(here "${CMAKE_CURRENT_BINARY_DIR}")
add_custom_command(OUTPUT key.bin image.bin signature.bin tampered.bin note.bin note_signature.bin
  VERBATIM
  DEPENDS sign_image.cpp save.hpp
  COMMAND "${RINGFENCE_HOST_CXX}" -std=c++20 -DRINGFENCE_PORTABLE_ONLY -I "${PROJECT_SOURCE_DIR}/include"
          "${CMAKE_CURRENT_SOURCE_DIR}/sign_image.cpp" -o sign_image
  COMMAND ./sign_image)

# payload(NAME PUBLIC_KEY IMAGE SIGNATURE): three files of the build folder, as objects for flash.
function(payload name key image signature)
  configure_file(payload.S ${name}.S COPYONLY)
  add_library(${name} OBJECT "${here}/${name}.S")
  target_include_directories(${name} PRIVATE "${here}")
  target_compile_definitions(${name} PRIVATE PUBLIC_KEY=${key} IMAGE=${image} SIGNATURE=${signature})
  set_source_files_properties("${here}/${name}.S" PROPERTIES
                              OBJECT_DEPENDS "${here}/${key};${here}/${image};${here}/${signature}")
endfunction()
payload(genuine key.bin image.bin signature.bin)
payload(tampered key.bin tampered.bin signature.bin)

foreach(chip IN ITEMS stm32f401cc stm32f405)
  ringfence_firmware(glitch_${chip} ${chip} glitch)
  ringfence_firmware(exchange_${chip} ${chip} exchange)
  ringfence_firmware(masked_${chip} ${chip} masked_demo)
  ringfence_firmware(secure_boot_${chip} ${chip} loader c_library genuine)
endforeach()
ringfence_firmware(tampered_boot_stm32f405 stm32f405 loader c_library tampered)
add_custom_target(demos DEPENDS glitch_stm32f401cc exchange_stm32f401cc secure_boot_stm32f401cc
  glitch_stm32f405 exchange_stm32f405 secure_boot_stm32f405 tampered_boot_stm32f405
  masked_stm32f401cc masked_stm32f405)

# The hardened schemes on a small part, at -Os in every build.
payload(note key.bin note.bin note_signature.bin)
ringfence_objects(small small.cpp)
target_compile_options(small PRIVATE -Os)
ringfence_firmware(small_stm32f410c8 stm32f410c8 small note)
target_link_options(small_stm32f410c8 PRIVATE LINKER:--defsym=board_stack_size=12K)
add_dependencies(demos small_stm32f410c8)

# Freivalds verification. Only the larger chip has the RAM for the compressed key.
file(GLOB_RECURSE freivalds_headers "${PROJECT_SOURCE_DIR}/include/ringfence/freivalds/*.hpp")
add_custom_command(OUTPUT large_key.bin message.bin extended.bin VERBATIM
  DEPENDS large_key_sign_image.cpp save.hpp ${freivalds_headers}
  COMMAND "${RINGFENCE_HOST_CXX}" -std=c++20 -DRINGFENCE_PORTABLE_ONLY -I "${PROJECT_SOURCE_DIR}/include"
          "${CMAKE_CURRENT_SOURCE_DIR}/large_key_sign_image.cpp" -o large_key_sign_image
  COMMAND ./large_key_sign_image)
payload(large_key large_key.bin message.bin extended.bin)
ringfence_objects(freivalds freivalds.cpp)
ringfence_firmware(freivalds_stm32f405 stm32f405 freivalds large_key)
add_dependencies(demos freivalds_stm32f405)

# `cmake/run m4 secure-boot` copies the user's files here.
if(EXISTS "${here}/own_image.bin")
  payload(own own_key.bin own_image.bin own_signature.bin)
  ringfence_firmware(own_boot_stm32f405 stm32f405 loader c_library own)
endif()
