# The one part that needs libcrypto. Without Go, it skips the comparison with Go.
ringfence_cases(hybrid SCHEMES ml_kem
  QUICK hybrid/kem_test.cpp hybrid/hpke_test.cpp hybrid/memory_test.cpp hybrid/go_test.cpp)
target_link_libraries(hybrid_quick PRIVATE ringfence::hybrid)
target_link_libraries(hybrid_cases PRIVATE ringfence::hybrid)
target_compile_definitions(hybrid_quick PRIVATE "PEER_SOURCE=\"${CMAKE_CURRENT_LIST_DIR}/peer.go\"")
