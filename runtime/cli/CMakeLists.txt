add_executable(culantro_cli cache.cpp devices.cpp main.cpp start.cpp)
set_target_properties(culantro_cli PROPERTIES OUTPUT_NAME culantro)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS CULANTRO_VERSION="${PROJECT_VERSION}")
target_link_libraries(culantro_cli PRIVATE culantro culantro_doctor)
culantro_ship(culantro_cli bin)
add_subdirectory(doctor)

add_executable(ptxas ptxas.cpp)
target_link_libraries(ptxas PRIVATE culantro culantro_headers)
# Not in bin, where tools would take it as the mark of NVIDIA's toolkit.
culantro_ship(ptxas libexec)
