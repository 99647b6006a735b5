// A copy of a host vector in device memory.
#pragma once

#include "check.h"

#include <vector>

template <class T>
class DeviceArray {
public:
  DeviceArray(const std::vector<T>& values) : size_(values.size()) {
    CUDA_OK(cudaMalloc(&data_, size_ * sizeof(T)));
    CUDA_OK(cudaMemcpy(data_, values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }
  explicit DeviceArray(size_t size) : DeviceArray(std::vector<T>(size)) {}
  DeviceArray(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(data_); }

  operator T*() const { return data_; }
  T* data() const { return data_; }

  std::vector<T> read() const {
    std::vector<T> values(size_);
    CUDA_OK(cudaMemcpy(values.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

private:
  size_t size_;
  T* data_ = nullptr;
};
