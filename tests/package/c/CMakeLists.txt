cmake_minimum_required(VERSION 3.25)
project(consumer C)

if(SOURCE)
  include(FetchContent)
  FetchContent_Declare(ringfence SOURCE_DIR "${SOURCE}")
  FetchContent_MakeAvailable(ringfence)
else()
  find_package(ringfence REQUIRED COMPONENTS c)
endif()

add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE ringfence::c)
