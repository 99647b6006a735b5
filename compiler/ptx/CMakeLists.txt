add_library(culantro_ptx STATIC
  body.cpp
  builder.cpp
  inline_ptx.cpp
  instructions.cpp
  lexer.cpp
  lower_bits.cpp
  lower_compare.cpp
  lower_control.cpp
  lower_convert.cpp
  lower_integer.cpp
  lower_matrix.cpp
  lower_memory.cpp
  lower_real.cpp
  lower_video.cpp
  lower_warp.cpp
  parser.cpp
  reals.cpp
  site.cpp
  special_registers.cpp
  type.cpp)
target_link_libraries(culantro_ptx PUBLIC culantro::llvm)
