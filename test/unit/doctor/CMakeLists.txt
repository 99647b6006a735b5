culantro_unit_test(doctor_test SOURCES doctor_test.cpp LIBRARIES culantro_doctor GTest::gmock)
