// CCCL repeats the C library's prototypes for both sides, and gives deduction guides one side.
// RUN: %nvcc -DNDEBUG %s -o %t && %on-device oclgrind %t | FileCheck %s
// CHECK: side 0
// CHECK: side 1
extern "C" {
__host__ __device__ void __assert_fail(const char*, const char*, unsigned, const char*) noexcept
    __attribute__((noreturn));
__host__ __device__ int printf(const char*, ...);
}

__host__ __device__ void report(int side) {
  if (side > 1) __assert_fail("side <= 1", __FILE__, __LINE__, __func__);
  printf("side %d\n", side);
}

template <class T>
struct Box {
  T value;
};
__host__ Box(int) -> Box<long>;
static_assert(sizeof(Box{1}) == sizeof(long));

__global__ void kernel(int side) { report(side); }

int main() {
  report(0);
  kernel<<<1, 1>>>(1);
  return cudaDeviceSynchronize();
}
