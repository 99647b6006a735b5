// Under NDEBUG, CCCL declares the C library's __assert_fail for both sides.
// RUN: %nvcc -DNDEBUG -c %s -o %t.o
extern "C" __host__ __device__ void __assert_fail(const char*, const char*, unsigned,
                                                  const char*) noexcept __attribute__((noreturn));

__host__ __device__ void check(bool holds) {
  if (!holds) __assert_fail("holds", __FILE__, __LINE__, __func__);
}

__global__ void kernel(bool holds) { check(holds); }

int main(int count, char**) { check(count > 0); }
