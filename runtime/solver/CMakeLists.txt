culantro_api_library(cusolver TITLE cuSOLVER SOVERSION 12 NOT_SUPPORTED 9 FUNCTIONS functions.txt
  SOURCES handle.cpp)
