file(GLOB prelude CONFIGURE_DEPENDS prelude/*.cl)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/prelude_files.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${prelude} embed_prelude.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${prelude}" -DOUTPUT=${embedded}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_prelude.cmake)

add_library(culantro_opencl STATIC
  expression.cpp
  instruction_printer.cpp
  kernel_printer.cpp
  prelude.cpp
  statements.cpp
  structure.cpp
  ${embedded})
target_link_libraries(culantro_opencl PUBLIC culantro_passes)
# Most of each file's compile time goes on LLVM's headers.
set_target_properties(culantro_opencl PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
