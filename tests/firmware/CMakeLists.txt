ringfence_objects(self_test_objects self_test.cpp c_api_test.c)
ringfence_firmware(self_test stm32f405 self_test_objects c_api)
ringfence_objects(records_objects records.cpp)
ringfence_firmware(records stm32f405 records_objects)
add_custom_target(firmware_tests DEPENDS self_test records)

# This one must fail to link.
ringfence_objects(heap_objects heap.c)
ringfence_firmware(heap stm32f405 heap_objects)
set_target_properties(heap PROPERTIES EXCLUDE_FROM_ALL ON)
