# An ordinary CUDA project: kernels in a library, and a C++ program that calls the runtime.
#   cmake -B build -DCMAKE_CUDA_COMPILER=TOOLKIT/bin/nvcc && cmake --build build && build/letters
cmake_minimum_required(VERSION 3.18)
project(Letters CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(histogram histogram.cu)
target_link_libraries(histogram PUBLIC CUDA::cudart)

add_executable(letters main.cpp)
target_link_libraries(letters PRIVATE histogram)
