culantro_unit_test(core_test
  SOURCES background_builder_test.cpp fixture.cpp launch_test.cpp logic_test.cpp memory_test.cpp
    specialiser_test.cpp stream_test.cpp
  LIBRARIES culantro PkgConfig::OpenCL)
culantro_unit_test(cache_test SOURCES cache_test.cpp LIBRARIES culantro)

# The same tests with virtual addresses, shadowed host memory, small work-groups and one queue.
add_test(NAME core_test_portable COMMAND core_test)
set_tests_properties(core_test_portable PROPERTIES LABELS unit ENVIRONMENT CULANTRO_PROFILE=portable)
add_test(NAME core_test_serial COMMAND core_test)
set_tests_properties(core_test_serial PROPERTIES LABELS unit ENVIRONMENT CULANTRO_STREAMS=serial)
foreach(device oclgrind rusticl)
  add_test(NAME core_test_${device}
    COMMAND ${PROJECT_SOURCE_DIR}/test/on-device ${device} $<TARGET_FILE:core_test>)
  set_tests_properties(core_test_${device} PROPERTIES LABELS unit)
endforeach()
