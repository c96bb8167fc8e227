ringfence_batch(faulty_batch quick faulty.cpp)
ringfence_program(faulty_cli compiled_ml_kem compiled_ml_dsa cli_commands faulty_batch)
target_link_options(faulty_cli PRIVATE LINKER:--wrap=getrandom,--wrap=fsync,--wrap=rename)

set(tool $<TARGET_FILE:cli>)
ringfence_part(cli cli faulty_cli)
ringfence_test(cli "the commands of the tool work" commands_test.py ${tool} "${CMAKE_CXX_COMPILER}")
ringfence_test(cli "the tool harms no file" outputs_test.py ${tool} $<TARGET_FILE:faulty_cli>)
ringfence_test(cli "the tool and OpenSSL understand each other" openssl_test.py ${tool})
if(NOT RINGFENCE_SANITIZED)
  ringfence_test(cli "the tool streams long files" streaming_test.py ${tool}
                 $<IF:$<BOOL:${RINGFENCE_EXHAUSTIVE}>,4100,64>)
endif()
