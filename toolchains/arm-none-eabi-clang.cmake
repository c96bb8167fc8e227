# As arm-none-eabi.cmake, but clang compiles C and C++. The libraries and the linker are still GNU's.
include("${CMAKE_CURRENT_LIST_DIR}/arm-none-eabi.cmake")

set(CMAKE_C_COMPILER clang-19)
set(CMAKE_C_COMPILER_TARGET arm-none-eabi)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET arm-none-eabi)
set(CMAKE_CXX_LINK_EXECUTABLE
    "arm-none-eabi-g++ ${ringfence_machine} -z noexecstack <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")

# The folders that g++ searches, without its own headers, which only it can read.
separate_arguments(ringfence_words UNIX_COMMAND "${ringfence_machine}")
execute_process(COMMAND arm-none-eabi-g++ ${ringfence_words} -xc++ -E -v /dev/null
                OUTPUT_QUIET ERROR_VARIABLE ringfence_search)
string(REGEX MATCHALL "\n /[^ \n]*include[^ \n]*" ringfence_folders "${ringfence_search}")
list(FILTER ringfence_folders EXCLUDE REGEX "[0-9]/include(-fixed)?$")
string(REGEX REPLACE ";?\n " " -isystem " ringfence_folders "${ringfence_folders}")
string(APPEND CMAKE_C_FLAGS_INIT " -fshort-enums${ringfence_folders}")
string(APPEND CMAKE_CXX_FLAGS_INIT " -fshort-enums -nostdinc++${ringfence_folders}")
