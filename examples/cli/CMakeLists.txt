find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# All but the choice of schemes, so that a test can link the same code to engines that glitch.
add_library(cli_commands OBJECT
  commands.cpp key_reader.cpp key_messages.cpp key_writer.cpp wrapping.cpp input.cpp output.cpp
  staged_file.cpp progress.cpp main.cpp)
target_link_libraries(cli_commands PUBLIC ringfence::ringfence fmt::fmt PRIVATE CLI11::CLI11)
target_include_directories(cli_commands PUBLIC .)
# Reading the arguments takes no time, and optimising CLI11 takes long.
set_property(SOURCE main.cpp PROPERTY COMPILE_OPTIONS -O0)

add_executable(cli kem_keys.cpp dsa_keys.cpp)
target_link_libraries(cli PRIVATE cli_commands)
set_target_properties(cli PROPERTIES OUTPUT_NAME ringfence)
set_target_properties(cli cli_commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(RINGFENCE_INSTALL AND RINGFENCE_CLI)
  include(GNUInstallDirs)
  install(TARGETS cli)
endif()
