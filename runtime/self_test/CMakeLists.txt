# The programs that `culantro doctor` runs. They are compiled now, so that it needs no Clang.
set(object ${CMAKE_CURRENT_BINARY_DIR}/main.o)
add_custom_command(OUTPUT ${object} DEPENDS main.cu nvcc DEPFILE ${object}.d
  COMMAND nvcc -c -std=c++20 -Xcompiler -fPIC -I${PROJECT_SOURCE_DIR} -MD -MF ${object}.d
    -o ${object} ${CMAKE_CURRENT_SOURCE_DIR}/main.cu
  VERBATIM)
add_executable(self-test ${object})
set_target_properties(self-test PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(self-test PRIVATE cudart)
culantro_ship(self-test libexec)

add_executable(self-test-gemm gemm.cpp)
target_include_directories(self-test-gemm PRIVATE ${CULANTRO_GENERATED_HEADERS})
target_link_libraries(self-test-gemm PRIVATE cublas cudart)
culantro_ship(self-test-gemm libexec)
