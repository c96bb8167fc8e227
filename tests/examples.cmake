# The tests of the example programs.

set(dynamic_schemes ntru_prime_keygen bfv_product tfhe_external_product mlwe_any_ring)
foreach(example IN ITEMS polymul ntru_keygen toy_bfv ring_sweep ${dynamic_schemes})
  target_compile_options(${example} PRIVATE ${quick_flags} -DRINGFENCE_PORTABLE_ONLY)
endforeach()
target_precompile_headers(ring_sweep PRIVATE ../examples/with_ntl.hpp)
foreach(example IN LISTS dynamic_schemes)
  target_precompile_headers(${example} REUSE_FROM ring_sweep)
endforeach()
foreach(example IN ITEMS freivalds_signer freivalds_verifier)
  target_compile_options(${example} PRIVATE ${light_flags} -DRINGFENCE_PORTABLE_ONLY)
endforeach()
target_compile_options(demo PRIVATE ${light_flags})
ringfence_part(examples estimate polymul freivalds_signer freivalds_verifier ring_sweep
               mlwe_any_ring)
ringfence_test(examples "the estimator reports, warns and refuses" examples/estimate_test.py
               $<TARGET_FILE:estimate>)
ringfence_test(examples "an NTRU key generation needs only the public API" ntru_keygen)
ringfence_test(examples "a toy BFV needs only the public API" toy_bfv)
ringfence_test(examples "an NTRU Prime key agrees with NTL" ntru_prime_keygen)
ringfence_test(examples "a BFV product in RNS agrees with NTL" bfv_product)
ringfence_test(examples "a TFHE external product agrees with NTL" tfhe_external_product)
ringfence_test(examples "Module-LWE decrypts mod any monic polynomial" examples/mlwe_any_ring_test.py
               $<TARGET_FILE:mlwe_any_ring>)
ringfence_test(examples "a sweep takes its rings from its arguments" examples/ring_sweep_test.py
               $<TARGET_FILE:ring_sweep>)
ringfence_test(examples "polymul reads files as people save them" examples/polymul_test.py
               $<TARGET_FILE:polymul>)
ringfence_test(examples "a verifier keeps only the compressed key" examples/freivalds_test.py
               $<TARGET_FILE:freivalds_signer> $<TARGET_FILE:freivalds_verifier>)
ringfence_test(examples "the demo runs" demo)
ringfence_test(examples "a failed write is an error" examples/output_test.py
               $<TARGET_FILE:estimate> $<TARGET_FILE:polymul> $<TARGET_FILE:demo>
               $<TARGET_FILE:ntru_keygen> $<TARGET_FILE:toy_bfv> $<TARGET_FILE:ring_sweep>)
