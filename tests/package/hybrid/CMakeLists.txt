cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(OWN_OPENSSL)
  find_package(OpenSSL 3.0 REQUIRED)
endif()
if(SOURCE)
  include(FetchContent)
  FetchContent_Declare(ringfence SOURCE_DIR "${SOURCE}")
  FetchContent_MakeAvailable(ringfence)
else()
  find_package(ringfence 0.1 REQUIRED COMPONENTS hybrid)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE ringfence::hybrid)
target_compile_definitions(consumer PRIVATE RINGFENCE_PORTABLE_ONLY) # it compiles sooner
