culantro_unit_test(fat_binary_test SOURCES fat_binary_test.cpp
  LIBRARIES culantro culantro_headers PkgConfig::Lz4 PkgConfig::Zstd)
