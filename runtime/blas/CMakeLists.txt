# The list of exported functions is needed now, so the generator runs while configuring.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  generate_api.py routines.txt functions.txt)
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/generate_api.py
    ${CMAKE_CURRENT_SOURCE_DIR} ${CULANTRO_GENERATED_HEADERS}/culantro ${CMAKE_CURRENT_BINARY_DIR})
file(COPY ${CULANTRO_GENERATED_HEADERS}/ DESTINATION ${CULANTRO_TOOLKIT_DIR}/include)

# The matrix product and the solves, of which each library takes what it needs.
add_library(culantro_gemm STATIC
  clblast_call.cpp clblast_gemm.cpp clblast_parameters.cpp factors.cpp gemm_plan.cpp launch.cpp
  product.cpp solve.cpp status.cpp tuning.cpp types.cpp view.cpp)
target_include_directories(culantro_gemm PUBLIC ${CULANTRO_GENERATED_HEADERS})
target_link_libraries(culantro_gemm PUBLIC culantro culantro_headers
  PRIVATE PkgConfig::CLBlast PkgConfig::OpenCL)
set_source_files_properties(clblast_call.cpp clblast_gemm.cpp PROPERTIES COMPILE_DEFINITIONS
  CULANTRO_CLBLAST_IS_FIXED=$<VERSION_GREATER_EQUAL:${CLBlast_VERSION},1.6.3>)
culantro_kernel_image(culantro_gemm kernels/gemm.cu culantroGemmImage)
culantro_kernel_image(culantro_gemm kernels/routines.cu culantroRoutinesImage)

add_executable(culantro-tune tune/main.cpp tune/search.cpp tune/trial.cpp)
target_link_libraries(culantro-tune PRIVATE culantro_gemm)
culantro_ship(culantro-tune libexec)

culantro_api_library(cublas TITLE cuBLAS SOVERSION 13 NOT_SUPPORTED 15
  FUNCTIONS ${CMAKE_CURRENT_BINARY_DIR}/functions.txt
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp factorisations.cpp givens.cpp handle.cpp
    legacy.cpp level1.cpp level2.cpp level3.cpp transfers.cpp xt.cpp
  LIBRARIES culantro_gemm)
# These only forward, and optimising them would take longer than building the rest of the library.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/entry_points.cpp PROPERTIES COMPILE_OPTIONS -O0)

culantro_api_library(cublasLt TITLE cuBLASLt SOVERSION 13 NOT_SUPPORTED 15
  FUNCTIONS lt/functions.txt
  SOURCES lt/descriptors.cpp lt/matmul.cpp lt/problem.cpp
  LIBRARIES culantro_gemm)
culantro_static_library(cublas MISSING 1)
culantro_static_library(cublasLt MISSING 1)
