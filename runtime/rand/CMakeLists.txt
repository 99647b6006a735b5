set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS generate_jumps.py)
set(jumps ${CULANTRO_GENERATED_HEADERS}/culantro/curand_jumps.h)
if(${CMAKE_CURRENT_SOURCE_DIR}/generate_jumps.py IS_NEWER_THAN ${jumps})
  execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/generate_jumps.py ${jumps})
endif()
file(COPY ${jumps} DESTINATION ${CULANTRO_TOOLKIT_DIR}/include/culantro)

culantro_api_library(curand TITLE cuRAND SOVERSION 10 NOT_SUPPORTED 103 FUNCTIONS functions.txt
  SOURCES api.cpp generator.cpp tables.cpp)
target_include_directories(curand PUBLIC ${CULANTRO_GENERATED_HEADERS})
culantro_kernel_image(curand kernels.cu culantroRandomImage)
culantro_static_library(curand MISSING 203)
