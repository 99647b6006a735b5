culantro_unit_test(rand_test SOURCES twister_test.cpp LIBRARIES culantro_headers)
target_include_directories(rand_test PRIVATE ${CULANTRO_GENERATED_HEADERS})
