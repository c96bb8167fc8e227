# One image for each part of probe.cpp.
add_custom_target(probes)
foreach(part IN ITEMS rings kem_plain kem_checked dsa_plain dsa_checked verify control
                      nttru nttru_checked nttru_sha3 nttru_sha3_checked)
  string(TOUPPER ${part} macro)
  ringfence_objects(${part}_objects probe.cpp)
  target_compile_definitions(${part}_objects PRIVATE PROBE_${macro})
  ringfence_firmware(probe_${part} stm32f405 ${part}_objects)
  add_dependencies(probes probe_${part})
endforeach()
add_custom_target(fault_targets DEPENDS probe_rings probe_verify probe_kem_checked probe_control
                                        secure_boot_stm32f405)
