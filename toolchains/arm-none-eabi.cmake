# Bare-metal Arm with the GNU toolchain:
#   cmake -B build --toolchain .../arm-none-eabi.cmake [-DRINGFENCE_FLOAT_ABI=soft] [-DRINGFENCE_CPU=cortex-m7]
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)

set(RINGFENCE_CPU cortex-m4 CACHE STRING "The argument of -mcpu")
set(RINGFENCE_FLOAT_ABI hard CACHE STRING "hard or soft")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES RINGFENCE_CPU RINGFENCE_FLOAT_ABI)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY) # a program needs your linker script

set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_ASM_COMPILER arm-none-eabi-gcc)

# The FPU follows from the CPU: fpv4-sp-d16 on the Cortex-M4.
set(ringfence_machine "-mcpu=${RINGFENCE_CPU} -mthumb -mfloat-abi=${RINGFENCE_FLOAT_ABI}")
set(CMAKE_ASM_FLAGS_INIT "${ringfence_machine}")
set(CMAKE_C_FLAGS_INIT "${ringfence_machine} -ffunction-sections -fdata-sections")
# A static secret key has a destructor, which with __cxa_atexit would need __dso_handle to link.
set(CMAKE_CXX_FLAGS_INIT
    "${CMAKE_C_FLAGS_INIT} -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit -Wno-psabi")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-nostartfiles --specs=nano.specs -Wl,--gc-sections")

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
