# The runtime links this one, so it must not need LLVM.
add_library(culantro_ptx_text STATIC
  text/check.cpp text/lexer.cpp text/outline.cpp text/parser.cpp text/program.cpp text/type.cpp)
target_link_libraries(culantro_ptx_text PUBLIC culantro_image)

add_library(culantro_ptx STATIC
  body.cpp
  builder.cpp
  inline_ptx.cpp
  instructions.cpp
  lower_bits.cpp
  lower_compare.cpp
  lower_control.cpp
  lower_convert.cpp
  lower_integer.cpp
  lower_matrix.cpp
  lower_mbarrier.cpp
  lower_memory.cpp
  lower_real.cpp
  lower_texture.cpp
  lower_video.cpp
  lower_warp.cpp
  lower_wmma.cpp
  matrix.cpp
  reals.cpp
  site.cpp
  special_registers.cpp)
target_link_libraries(culantro_ptx PUBLIC culantro::llvm culantro_ptx_text)

add_library(culantro_ptx_module STATIC module/function_reader.cpp module/module_reader.cpp)
target_link_libraries(culantro_ptx_module PUBLIC culantro_ptx culantro_passes)
set_target_properties(culantro_ptx_module PROPERTIES UNITY_BUILD ON)
configure_file(module/textures.cuh ${CULANTRO_TOOLKIT_DIR}/share/culantro/ptx_textures.cuh COPYONLY)
