add_library(culantro_image STATIC codec.cpp text_form.cpp)
target_link_libraries(culantro_image PRIVATE PkgConfig::Zstd)
