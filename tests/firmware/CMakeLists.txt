ringfence_objects(self_test_objects self_test.cpp)
ringfence_firmware(self_test stm32f405 self_test_objects)
ringfence_objects(c_test_objects c_library_test.c c_api_test.c)
ringfence_firmware(c_test stm32f405 c_test_objects c_library c_api)
ringfence_objects(records_objects records.cpp)
ringfence_firmware(records stm32f405 records_objects)

# Two images of one source, each of which links only what its own entry calls.
ringfence_objects(power_on_objects power_on.cpp)
foreach(entry IN ITEMS power_on power_on_loader)
  ringfence_firmware(${entry} stm32f405 power_on_objects)
  target_link_options(${entry} PRIVATE LINKER:--defsym=main=${entry})
endforeach()

# The small demo, with less stack declared than it needs.
ringfence_firmware(boastful stm32f410c8 small note)
target_link_options(boastful PRIVATE LINKER:--defsym=board_stack_size=4K)
add_custom_target(firmware_tests DEPENDS self_test c_test records power_on power_on_loader
                                         secure_boot_stm32f405 small_stm32f410c8 boastful)

# These must fail to link.
ringfence_objects(heap_objects heap.c)
ringfence_firmware(heap stm32f405 heap_objects)
ringfence_firmware(cramped stm32f410c8 small note)
target_link_options(cramped PRIVATE LINKER:--defsym=board_stack_size=30K)
set_target_properties(heap cramped PROPERTIES EXCLUDE_FROM_ALL ON)

add_subdirectory(matrix)
