culantro_unit_test(software_doubles_test SOURCES software_doubles_test.cpp)
# The references are computed in each rounding mode.
target_compile_options(software_doubles_test PRIVATE -frounding-math)
