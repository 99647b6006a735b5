find_package(GTest REQUIRED)
add_custom_target(unit-tests)

# culantro_unit_test(NAME SOURCES ... LIBRARIES ...) adds one GoogleTest program to CTest.
function(culantro_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${ARG_SOURCES})
  # Unoptimised test code compiles in a third of the time.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gtest_main)
  target_link_options(${name} PRIVATE "LINKER:-rpath,${CULANTRO_TOOLKIT_DIR}/lib64")
  add_dependencies(unit-tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()
