culantro_api_library(cufft TITLE cuFFT SOVERSION 12 NOT_SUPPORTED 16 FUNCTIONS functions.txt)
