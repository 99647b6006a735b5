culantro_api_library(nccl TITLE NCCL SOVERSION 2 UNVERSIONED NOT_SUPPORTED 5 FUNCTIONS functions.txt
  SOURCES nccl.cpp)
