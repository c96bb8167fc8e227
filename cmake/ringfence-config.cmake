include("${CMAKE_CURRENT_LIST_DIR}/ringfence-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ringfence-c-targets.cmake" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/ringfence-optional.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ringfence-components.cmake")
