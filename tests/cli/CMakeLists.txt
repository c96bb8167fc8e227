add_executable(faulty_cli faulty.cpp)
target_link_libraries(faulty_cli PRIVATE cli_commands test_support)
target_link_options(faulty_cli PRIVATE LINKER:--wrap=getrandom,--wrap=fsync,--wrap=rename)
target_compile_options(faulty_cli PRIVATE -O0) # its speed does not matter, and it builds sooner

set(tool $<TARGET_FILE:cli>)
ringfence_script("the commands of the tool work" commands_test.py ${tool} "${CMAKE_CXX_COMPILER}")
ringfence_script("the tool harms no file" outputs_test.py ${tool} $<TARGET_FILE:faulty_cli>)
ringfence_script("the tool and OpenSSL understand each other" openssl_test.py ${tool})
set_tests_properties("the tool and OpenSSL understand each other"
                     PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED:")

if(NOT RINGFENCE_SANITIZED)
  ringfence_script("the tool streams long files" streaming_test.py ${tool}
                   $<IF:$<BOOL:${RINGFENCE_EXHAUSTIVE}>,4100,64>)
endif()
