# The probes are compiled many times over, and their headers once.
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
ringfence_objects(probe_headers "${CMAKE_CURRENT_BINARY_DIR}/headers.cpp")
target_precompile_headers(probe_headers PRIVATE <ringfence/ringfence.hpp>)

# One image for each part of probe.cpp.
add_custom_target(probes)
foreach(part IN ITEMS rings kem_plain kem_checked kem_hardened
                      dsa_plain dsa_checked dsa_hardened verify control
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

# masked_probes(SOURCE PART...): and one for each part of a probe of masked code.
function(masked_probes source)
  foreach(part IN LISTS ARGN)
    string(TOUPPER ${part} macro)
    ringfence_objects(masked_${part}_objects ${source})
    target_compile_definitions(masked_${part}_objects PRIVATE PROBE_MASKED_${macro})
    target_precompile_headers(masked_${part}_objects REUSE_FROM probe_headers)
    ringfence_firmware(masked_${part} stm32f405 masked_${part}_objects)
  endforeach()
endfunction()
masked_probes(masked_probe.cpp nttru nttru_sha3 checked planted parts gadgets)
masked_probes(masked_kem_probe.cpp kem512 kem768 kem1024 kem_checked kem_injected kem_parts
                                   kem_gadgets)
add_dependencies(probes masked_nttru masked_nttru_sha3 masked_checked masked_parts
                        masked_kem512 masked_kem768 masked_kem1024 masked_kem_checked
                        masked_kem_parts)

# whole_probe(NAME HEADER SCHEME [DEFINITION...]): an image of whole_probe.cpp, for one scheme.
set(RINGFENCE_MUTANT_INCLUDE "" CACHE PATH "A changed copy of include/, for the whole-call probes")
function(whole_probe name header scheme)
  ringfence_objects(whole_${name}_objects whole_probe.cpp)
  target_compile_definitions(whole_${name}_objects PRIVATE ${ARGN}
    "PROBE_HEADER=\"ringfence/schemes/${header}.hpp\"" "PROBE_SCHEME=${scheme}")
  target_include_directories(whole_${name}_objects BEFORE PRIVATE ${RINGFENCE_MUTANT_INCLUDE})
  ringfence_firmware(whole_${name} stm32f405 whole_${name}_objects)
endfunction()

foreach(size IN ITEMS 512 768 1024)
  whole_probe(hardened_kem${size} ml_kem rf::hardened::MlKem${size} PROBE_ALL_CALLS)
  whole_probe(hardened_kem${size}_fast ml_kem
              "rf::hardened::MlKem<${size},rf::NTT<rf::MlKemRing>,rf::memory::Fast>")
endforeach()
foreach(name IN ITEMS 44 65 87)
  whole_probe(hardened_dsa${name} ml_dsa rf::hardened::MlDsa${name} PROBE_DSA PROBE_ALL_CALLS)
  whole_probe(hardened_dsa${name}_fast ml_dsa
              "rf::hardened::MlDsa<${name},rf::NTT<rf::MlDsaRing>,rf::memory::Fast>" PROBE_DSA)
endforeach()
whole_probe(plain_kem768 ml_kem rf::MlKem768)
whole_probe(checked_kem768 ml_kem rf::checked::MlKem768)
whole_probe(plain_dsa44 ml_dsa rf::MlDsa44 PROBE_DSA)
whole_probe(checked_dsa44 ml_dsa rf::checked::MlDsa44 PROBE_DSA)
whole_probe(plain_nttru nttru rf::Nttru)
whole_probe(checked_nttru nttru rf::checked::Nttru)
whole_probe(plain_fo fo_kem rf::FoKem<rf::Mlwe768> PROBE_FO)
whole_probe(checked_fo fo_kem rf::FoKem<rf::checked::Mlwe768> PROBE_FO)
whole_probe(masked_plain masked_ml_kem rf::masked::MlKem768 PROBE_MASKED)
whole_probe(masked_checked masked_ml_kem rf::masked::checked::MlKem768 PROBE_MASKED)

# The C library's own functions, for two sets.
foreach(set IN ITEMS KEM-768 DSA-44)
  string(REPLACE - "" name ${set})
  string(TOLOWER whole_c_${name} name)
  ringfence_objects(${name}_objects c_probe.cpp)
  ringfence_c_library(${name}_library OBJECT hardened ML-${set})
  target_include_directories(${name}_library BEFORE PRIVATE ${RINGFENCE_MUTANT_INCLUDE})
  ringfence_firmware(${name} stm32f405 ${name}_objects ${name}_library)
  target_link_options(${name} PRIVATE LINKER:--gc-keep-exported)
endforeach()
target_compile_definitions(whole_c_dsa44_objects PRIVATE PROBE_DSA)
