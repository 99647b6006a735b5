// FLAGS: --extended-lambda -w
// ONLY: pocl
// More of what nvcc accepts and Clang alone refuses. Each must also mean what it means there.
#include "check.h"

struct Counter {
  int value;
  __device__ Counter() : value(99) {}
  __device__ int get() const;
};
int Counter::get() const { return value; }

struct Plain {
  __device__ Plain() = default; // Still usable on the host.
  int value = 3;
};

template <class T>
__device__ T twice(T x) {
  return 2 * x;
}
template <>
char twice<char>(char) {
  return 1;
}
template __device__ long twice<long>(long);
template <class T>
__host__ __device__ T thrice(T x) {
  return 3 * x;
}
template __device__ int thrice<int>(int);

// Friends that do not repeat __global__ and __device__.
template <class T>
class Secret;
template <class T>
__global__ void reveal(Secret<T> secret, int* out);
template <class T>
__device__ T peek(const Secret<T>& secret) {
  return secret.value_;
}
template <class T>
class Secret {
  template <class U>
  friend void reveal(Secret<U>, int*);
  template <class U>
  friend U peek(const Secret<U>&);
  T value_ = 21;
};
template <class T>
__global__ void reveal(Secret<T> secret, int* out) {
  *out = secret.value_ + peek(secret);
}

// A function for both sides, instantiated whole, that one side could not run.
int onHost() { return 8; }
template <class T>
struct Wrapper {
  __host__ __device__ T get() { return onHost(); }
};
template struct Wrapper<int>;

template <class T>
__global__ void neverInstantiated(T* out) {
  *out = onHost();
}

enum Small { kZero, kOne };
constexpr Small kOutOfRange = static_cast<Small>(-1);

template <class T>
__device__ int throughShared(int value) {
  __shared__ T object;
  if (value != 0) object.value = value;
  return [=] { return object.get(); }();
}

template <class Function>
__global__ void mixture(int* out, int three, Function function) {
  __device__ __shared__ int both;
  extern __shared__ int sized[4];
  both = sized[3] = 5;
  out[0] = both + sized[3];
  throughShared<Counter>(6);
  out[1] = throughShared<Counter>(0);
  out[2] = (int)(out + three) - (int)out;
  void* bytes = out;
  bytes += 8;
  out[3] = *(int*)(bytes + 4 * (three - 3)) + (out > 0);
  switch (three) {
  case 2:
    int local = 1;
    out[4] = local;
    break;
  case 3: out[4] = twice('a') + thrice(2);
  }
#pragma unroll
  out[5] = function(blockDim.y);
}

template <class Function>
void launch(int* out, Function function) {
  static_assert(sizeof(decltype(function(0))) == sizeof(int), "");
  mixture<<<1, {1, 1, 1}>>>(out, 3, function);
}

main(int argc, char**) {
  int got[7], *out;
  CUDA_OK(cudaMalloc(&out, sizeof got));
  launch(out, [argc] __device__(int rows) -> int { return 10 * rows + argc; });
  reveal<<<1, 1>>>(Secret<int>(), out + 6);
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  EXPECT(got[0] == 10 && got[1] == 6 && got[2] == 12 && got[3] == 13);
  EXPECT(got[4] == 7 && got[5] == 11 && got[6] == 42);
  EXPECT(Plain().value == 3 && Wrapper<int>().get() == 8 && int(kOutOfRange) == -1);

  const int n = argc + 3;
  int listed[n] = {7, n}, zeros[n][2] = {0};
  EXPECT(listed[0] == 7 && listed[1] == 4 && listed[3] == 0 && zeros[3][1] == 0);
  std::puts("PASS");
}
