culantro_api_library(nvJitLink TITLE nvJitLink SOVERSION 13 NOT_SUPPORTED 6 FUNCTIONS functions.txt
  SOURCES api.cpp
  LIBRARIES culantro_image)
