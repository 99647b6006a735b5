add_library(culantro_doctor STATIC child.cpp device_checks.cpp doctor.cpp drivers.cpp
  installation.cpp report.cpp shadowing.cpp)
set_target_properties(culantro_doctor PROPERTIES UNITY_BUILD ON)
target_compile_definitions(culantro_doctor PRIVATE CULANTRO_VERSION="${PROJECT_VERSION}")
target_link_libraries(culantro_doctor PRIVATE culantro ${CMAKE_DL_LIBS})
