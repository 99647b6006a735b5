culantro_api_library(cudnn TITLE cuDNN SOVERSION 9 NOT_SUPPORTED 3000 FUNCTIONS functions.txt
  SOURCES activations.cpp algorithms.cpp batch_norm.cpp contraction.cpp convolution.cpp
    convolution_descriptor.cpp dropout.cpp handle.cpp launch.cpp pooling.cpp response_norm.cpp
    tensor.cpp tensor_descriptors.cpp tensor_operations.cpp winograd.cpp
    graph/backend.cpp graph/convolution_graph.cpp graph/descriptor.cpp
  LIBRARIES culantro_gemm)
culantro_kernel_image(cudnn kernels/layers.cu culantroLayersImage)
culantro_kernel_image(cudnn kernels/convolution.cu culantroConvolutionImage)
