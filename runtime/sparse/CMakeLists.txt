culantro_api_library(cusparse TITLE cuSPARSE SOVERSION 12 NOT_SUPPORTED 10 FUNCTIONS functions.txt
  SOURCES handle.cpp)
