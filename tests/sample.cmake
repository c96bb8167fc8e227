# What the sample for sanitizers leaves out, mostly because the rest runs the same code.
target_compile_definitions(test_support PUBLIC SAMPLE)

set(unsampled
  # NTTRU's tests and hardened ML-KEM's glitch too, and so does check/engines_test.cpp.
  schemes/ml_kem_glitch_test.cpp schemes/ml_dsa_glitch_test.cpp check/faults_test.cpp
  # ML-DSA's other tests run its hardened sets too.
  schemes/ml_dsa_hardened_test.cpp schemes/ml_dsa_hardened_faults_test.cpp
  # The fuzzers make keys, encrypt and sign with these schemes.
  schemes/encryption_test.cpp schemes/fo_kem_test.cpp freivalds/signatures_test.cpp
  # The schemes' own tests make these calls, and run these gadgets.
  schemes/known_answers_test.cpp masking/gadgets_test.cpp masking/kem_gadgets_test.cpp
  masking/policy_test.cpp
  # These take longest to compile. The other files of their part have every kind of lane and shape.
  ntt/large_test.cpp ntt/product_test.cpp)
