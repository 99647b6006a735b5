culantro_api_library(cusparse TITLE cuSPARSE SOVERSION 12 NOT_SUPPORTED 10 FUNCTIONS functions.txt
  SOURCES buffers.cpp conversions.cpp descriptors.cpp handle.cpp keys.cpp levels.cpp operands.cpp
    products.cpp solves.cpp sparse_product.cpp
  LIBRARIES culantro_gemm)
set_target_properties(cusparse PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
culantro_kernel_image(cusparse kernels/kernels.cu culantroSparseImage)
culantro_static_library(cusparse MISSING 1)
