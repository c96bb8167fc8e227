cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(SOURCE)
  include(FetchContent)
  FetchContent_Declare(ringfence SOURCE_DIR "${SOURCE}")
  FetchContent_MakeAvailable(ringfence)
else()
  find_package(ringfence 0.1 REQUIRED)
endif()

add_executable(consumer ${PROGRAM}.cpp)
target_link_libraries(consumer PRIVATE ${LINK})
target_compile_definitions(consumer PRIVATE RINGFENCE_PORTABLE_ONLY) # it compiles sooner
