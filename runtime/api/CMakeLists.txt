# The state that libcudart and libcuda share lives in libculantro.
target_sources(culantro PRIVATE
  arrays.cpp attributes.cpp batches.cpp contexts.cpp copies.cpp driver_lookup.cpp error_texts.cpp graphs.cpp
  kernels.cpp linker.cpp memory.cpp modules.cpp pools.cpp streams.cpp textures.cpp)
target_link_libraries(culantro PRIVATE culantro_headers culantro_image ${CMAKE_DL_LIBS})

target_sources(culantro PRIVATE fat_binary.cpp)
target_link_libraries(culantro PRIVATE PkgConfig::Lz4)
