# NVRTC has no code for "not supported"; 7 is a failed built-in operation.
culantro_api_library(nvrtc TITLE NVRTC SOVERSION 13 NOT_SUPPORTED 7 FUNCTIONS functions.txt
  SOURCES api.cpp cache.cpp compiler.cpp options.cpp
  LIBRARIES culantro_image)
