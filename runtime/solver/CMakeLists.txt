culantro_api_library(cusolver TITLE cuSOLVER SOVERSION 12 NOT_SUPPORTED 9 FUNCTIONS functions.txt
  SOURCES api.cpp decompositions.cpp dense.cpp jacobi_api.cpp routines.cpp spectra.cpp wide_api.cpp
  LIBRARIES culantro_gemm)
culantro_kernel_image(cusolver kernels/kernels.cu culantroSolverImage)
