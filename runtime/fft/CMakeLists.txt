culantro_api_library(cufft TITLE cuFFT SOVERSION 12 NOT_SUPPORTED 16 FUNCTIONS functions.txt
  SOURCES api.cpp plan.cpp transform.cpp)
culantro_kernel_image(cufft kernels/transforms.cu culantroFftImage)

culantro_static_library(cufft MISSING 7 EXCEPT cufftXtSetCallback)
set(source ${CMAKE_CURRENT_SOURCE_DIR}/callback.cu)
set(object ${CMAKE_CURRENT_BINARY_DIR}/callback.o)
add_custom_command(OUTPUT ${object} DEPENDS ${source} nvcc DEPFILE ${object}.d
  COMMAND nvcc -dc -O2 -std=c++20 -Xcompiler -fPIC -I${PROJECT_SOURCE_DIR} -MD -MF ${object}.d
    -o ${object} ${source}
  VERBATIM)
target_sources(cufft_static PRIVATE ${object})
