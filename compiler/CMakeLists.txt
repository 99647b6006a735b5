add_subdirectory(ptx)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/translate/translate.cpp)
  add_subdirectory(driver)
endif()
