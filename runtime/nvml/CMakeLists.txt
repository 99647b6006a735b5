culantro_api_library(nvidia-ml TITLE NVML SOVERSION 1 UNVERSIONED NOT_SUPPORTED 3
  FUNCTIONS functions.txt SOURCES nvml.cpp)
