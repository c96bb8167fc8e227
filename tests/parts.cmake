# The tests come in parts, such as ml-dsa. Each is a target, PART_tests, and a label in CTest.
#
# Compiling takes far longer than running. So the sources of a batch are compiled as one, which
# makes each kernel once, and each batch is of the cheapest kind that will do:
#
#   optimised  as a user builds it: for the schemes, and where the compiler's work is under test
#   light      -O1 with no forced inlining or unrolling: for tests that would run long at -O0
#   quick      -O0
if(NOT RINGFENCE_EXHAUSTIVE)
  set(light_flags -O1 -U__OPTIMIZE__)
  set(quick_flags -O0)
endif()

# ringfence_batch(NAME KIND SOURCE...): one object file.
function(ringfence_batch name kind)
  add_library(${name} OBJECT ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name} PRIVATE test_support)
  target_compile_options(${name} PRIVATE ${${kind}_flags})
  if(TARGET ${kind}_headers AND NOT name STREQUAL "${kind}_headers")
    target_precompile_headers(${name} REUSE_FROM ${kind}_headers)
  endif()
endfunction()

# ringfence_program(NAME BATCH...). Of a function that several batches have, the linker keeps the
# first copy, so the better optimised batches must come first.
function(ringfence_program name)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
endfunction()

# ringfence_link_first(BATCH PROGRAM...): those of the programs that this build has take the batch's
# copy of a function in place of their own.
function(ringfence_link_first batch)
  foreach(program IN LISTS ARGN)
    if(TARGET ${program})
      target_link_options(${program} PRIVATE $<TARGET_OBJECTS:${batch}>)
      add_dependencies(${program} ${batch})
    endif()
  endforeach()
endfunction()

# ringfence_part(PART TARGET...): has a part build these too.
function(ringfence_part part)
  if(NOT TARGET ${part}_tests)
    add_custom_target(${part}_tests)
    set_property(GLOBAL APPEND PROPERTY ringfence_parts ${part})
  endif()
  add_dependencies(${part}_tests ${ARGN})
endfunction()

# ringfence_cases(PART [SCHEMES NAME...] [OPTIMISED|LIGHT|QUICK|EITHER SOURCE...]...): a Catch2
# program, each of whose cases is a CTest test. SCHEMES are those of compiled/ that it links.
# EITHER is light, but quick under sanitizers, where -O1 takes three times as long to compile.
function(ringfence_cases part)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SCHEMES;OPTIMISED;LIGHT;QUICK;EITHER")
  if(RINGFENCE_SANITIZED)
    list(APPEND arg_QUICK ${arg_EITHER})
  else()
    list(APPEND arg_LIGHT ${arg_EITHER})
  endif()
  list(TRANSFORM arg_SCHEMES PREPEND compiled_ OUTPUT_VARIABLE batches)
  foreach(kind IN ITEMS optimised light quick)
    string(TOUPPER ${kind} keyword)
    set(sources ${arg_${keyword}})
    list(REMOVE_ITEM sources ${unsampled})
    if(RINGFENCE_SANITIZED) # sanitizers have their own heap and stack
      list(FILTER sources EXCLUDE REGEX "memory_test")
    elseif(sources MATCHES "memory_test")
      list(APPEND batches counting_new)
    endif()
    if(sources)
      ringfence_batch(${part}_${kind} ${kind} ${sources})
      list(APPEND batches ${part}_${kind})
    endif()
  endforeach()
  if(NOT batches MATCHES "${part}_") # the sample has none of its sources
    return()
  endif()
  ringfence_program(${part}_cases ${batches})
  target_link_libraries(${part}_cases PRIVATE Catch2::Catch2WithMain)
  catch_discover_tests(${part}_cases PROPERTIES LABELS ${part} SKIP_REGULAR_EXPRESSION "SKIPPED:")
  ringfence_part(${part} ${part}_cases)
endfunction()

# ringfence_test(PART NAME PROGRAM|SCRIPT.py [ARGUMENT...]): a test that is a command.
function(ringfence_test part name command)
  if(command MATCHES "\\.py$")
    set(command Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${command}")
  else()
    ringfence_part(${part} ${command})
  endif()
  add_test(NAME "${name}" COMMAND ${command} ${ARGN})
  set_tests_properties("${name}" PROPERTIES LABELS ${part} SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()
