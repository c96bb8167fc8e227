# The programs whose instructions `cmake/run arm-count` counts.
foreach(scheme IN ITEMS ml_kem ml_dsa)
  add_executable(count_${scheme} ${scheme}.cpp)
  target_link_libraries(count_${scheme} PRIVATE ringfence::ringfence)
endforeach()
