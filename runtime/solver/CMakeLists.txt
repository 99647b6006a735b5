culantro_api_library(cusolver TITLE cuSOLVER SOVERSION 12 NOT_SUPPORTED 9 FUNCTIONS functions.txt
  SOURCES api.cpp dense.cpp spectra.cpp
  LIBRARIES culantro_gemm)
culantro_kernel_image(cusolver kernels/kernels.cu culantroSolverImage)
