// __int128, bit-fields, packed structs and checked arithmetic give the host's results, and so do
// the shifts and conversions that C++ leaves undefined but CUDA's hardware defines.
#include "check.h"

#include <cstdint>
#include <cstring>

using Wide = __int128;
using UnsignedWide = unsigned __int128;
constexpr int kCount = 7;

#pragma pack(push, 1)
struct Packed {
  char tag;
  int whole;
  double real;
  int64_t low : 19, high : 37;
  const int* pointer;
};
#pragma pack(pop)

struct Result {
  Wide sum, product, quotient, rest, left, right;
  UnsignedWide unsignedQuotient;
  double real;
  Wide fromReal;
  int64_t triangle, fields;
  int flags;
};

__host__ __device__ Result compute(Wide a, Wide b, int amount, Packed* packed) {
  Result r = {};
  r.sum = Wide(UnsignedWide(a) + UnsignedWide(b) * 3 - 1);
  r.product = Wide(UnsignedWide(a) * UnsignedWide(b));
  r.quotient = a / (b | 2);
  r.rest = a % (b | 2);
  r.unsignedQuotient = UnsignedWide(a) / UnsignedWide(b | 1);
  r.left = Wide(UnsignedWide(a) << amount);
  r.right = a >> amount;
  r.real = double(a);
  r.fromReal = Wide(double(b >> 2));
  // The optimiser sums this series in 65-bit arithmetic.
  for (int64_t i = 0; i < amount * 1000; ++i) r.triangle += i;
  r.flags = (a < b) + 2 * (UnsignedWide(a) >= UnsignedWide(b));
#ifdef __CULANTRO__ // To NVIDIA's nvcc these are host functions.
  int narrow = 0;
  int64_t wide = 0;
  r.flags += 4 * __builtin_add_overflow(int(a), int(b), &narrow) +
             8 * __builtin_mul_overflow(int64_t(a), int64_t(b), &wide);
#endif
  packed->low = packed->low / 3 + amount;
  packed->high = int64_t(a);
  packed->whole ^= *packed->pointer;
  packed->real *= 2;
  r.fields = packed->low + packed->high;
  return r;
}

__global__ void computeAll(const Wide* in, Wide bias, Packed* packed, Result* out) {
  const int t = int(threadIdx.x);
  out[t] = compute(in[t / kCount] ^ bias, in[t % kCount], t * 5 % 128, packed + t);
}

__global__ void beyondTheRange(int amount, float huge, int64_t* out) {
  out[0] = 1U << amount;
  out[1] = -8 >> amount;
  out[2] = int64_t(~0ULL >> (2 * amount));
  out[3] = int(huge);
  out[4] = unsigned(-huge);
  out[5] = int64_t(-huge);
  out[7] = static_cast<unsigned char>(float(amount) + 268);
  out[6] = llabs(int64_t{int(-huge)}) + int(-huge);
}

template <class T, size_t N>
T* upload(const T (&values)[N]) {
  T* copy = nullptr;
  CUDA_OK(cudaMalloc(&copy, sizeof values));
  CUDA_OK(cudaMemcpy(copy, values, sizeof values, cudaMemcpyHostToDevice));
  return copy;
}

int main() {
  constexpr int n = kCount * kCount;
  const Wide big = Wide(0x0123456789abcdefLL) << 64 | 0xfedcba9876543210ULL;
  const Wide values[kCount] = {0, 1, -7, INT64_MAX, big, -big * 9, Wide(1) << 64};
  const Wide bias = Wide(5) << 70;
  const int key[1] = {0x5a5a};
  const int* deviceKey = upload(key);
  static Packed packed[n], packedAfter[n];
  static Result got[n];
  for (int t = 0; t < n; ++t) packed[t] = {'p', t, t + 0.25, -1000 * t, 0, deviceKey};
  Packed* devicePacked = upload(packed);
  Result* out = upload(got);
  computeAll<<<1, n>>>(upload(values), bias, devicePacked, out);
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  CUDA_OK(cudaMemcpy(packedAfter, devicePacked, sizeof packed, cudaMemcpyDeviceToHost));
  for (int t = 0; t < n; ++t) {
    packed[t].pointer = key;
    const Result want =
        compute(values[t / kCount] ^ bias, values[t % kCount], t * 5 % 128, packed + t);
    packed[t].pointer = deviceKey;
    const Result& r = got[t];
    EXPECT(r.sum == want.sum && r.product == want.product);
    EXPECT(r.quotient == want.quotient && r.rest == want.rest);
    EXPECT(r.unsignedQuotient == want.unsignedQuotient);
    EXPECT(r.left == want.left && r.right == want.right);
    EXPECT(r.real == want.real && r.fromReal == want.fromReal);
    EXPECT(r.triangle == want.triangle && r.fields == want.fields && r.flags == want.flags);
    const Packed& after = packedAfter[t];
    EXPECT(after.tag == 'p' && after.whole == packed[t].whole && after.real == packed[t].real);
    EXPECT(after.low == packed[t].low && after.high == packed[t].high &&
           after.pointer == deviceKey);
  }

  int64_t edges[8] = {};
  int64_t* deviceEdges = upload(edges);
  beyondTheRange<<<1, 1>>>(32, 1e30F, deviceEdges);
  CUDA_OK(cudaMemcpy(edges, deviceEdges, sizeof edges, cudaMemcpyDeviceToHost));
  EXPECT(edges[0] == 0 && edges[1] == -1 && edges[2] == 0);
  EXPECT(edges[3] == INT32_MAX && edges[4] == 0 && edges[5] == INT64_MIN && edges[6] == 0 &&
         edges[7] == 44);
  std::puts("PASS");
}
