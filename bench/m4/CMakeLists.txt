# The probes are compiled many times over, and their headers once.
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
ringfence_objects(probe_headers "${CMAKE_CURRENT_BINARY_DIR}/headers.cpp")
target_precompile_headers(probe_headers PRIVATE <ringfence/ringfence.hpp>)

# One image for each part of probe.cpp.
add_custom_target(probes)
foreach(part IN ITEMS rings kem_plain kem_checked dsa_plain dsa_checked verify control
                      nttru nttru_checked nttru_sha3 nttru_sha3_checked)
  string(TOUPPER ${part} macro)
  ringfence_objects(${part}_objects probe.cpp)
  target_compile_definitions(${part}_objects PRIVATE PROBE_${macro})
  target_precompile_headers(${part}_objects REUSE_FROM probe_headers)
  ringfence_firmware(probe_${part} stm32f405 ${part}_objects)
  add_dependencies(probes probe_${part})
endforeach()
add_custom_target(fault_targets DEPENDS probe_rings probe_verify probe_kem_checked probe_control
                                        secure_boot_stm32f405)

# And one for each part of masked_probe.cpp.
foreach(part IN ITEMS nttru nttru_sha3 checked planted parts gadgets)
  string(TOUPPER ${part} macro)
  ringfence_objects(masked_${part}_objects masked_probe.cpp)
  target_compile_definitions(masked_${part}_objects PRIVATE PROBE_MASKED_${macro})
  target_precompile_headers(masked_${part}_objects REUSE_FROM probe_headers)
  ringfence_firmware(masked_${part} stm32f405 masked_${part}_objects)
endforeach()
add_dependencies(probes masked_nttru masked_nttru_sha3 masked_checked masked_parts)
add_custom_target(leakage_targets DEPENDS masked_nttru masked_nttru_sha3 masked_checked
                                          masked_planted masked_gadgets)
