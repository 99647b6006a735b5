include(${PROJECT_SOURCE_DIR}/cmake/UnitTest.cmake)
