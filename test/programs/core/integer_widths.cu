// Narrow and 64-bit integers wrap, extend, shift and divide as in C++, and the integer
// intrinsics give their documented results, zero operands included.
#include "check.h"
#include <cstdint>

constexpr int kCount = 8, kResults = 14;

__global__ void compute(const int64_t* in, int64_t* out) {
  int64_t a = in[blockIdx.x], b = in[threadIdx.x];
  int64_t* r = out + (blockIdx.x * kCount + threadIdx.x) * kResults;
  r[0] = int8_t(int8_t(a) + int8_t(b));
  r[1] = uint16_t(uint32_t(uint16_t(a)) * uint16_t(b));
  r[2] = int8_t(a) >> (b & 15);
  r[3] = a >> (b & 63);
  r[4] = uint64_t(a) >> (b & 63);
  r[5] = a / 1000 + int16_t(b) % 7;
  r[6] = (int16_t(a) < int16_t(b)) + 2 * (uint32_t(a) < uint32_t(b));
  r[7] = __mul64hi(a, b);
  r[8] = __umulhi(uint32_t(a), uint32_t(b));
  r[9] = __clz(int32_t(a));
  r[10] = __ffsll(a);
  r[11] = __popcll(a);
  r[12] = __brev(uint32_t(a));
  r[13] = __funnelshift_l(uint32_t(a), uint32_t(b), threadIdx.x * 8);
}

static int64_t sign_extend(int64_t v, int bits) {
  int64_t size = int64_t(1) << bits, low = v & (size - 1);
  return low >= size / 2 ? low - size : low;
}

static int64_t floor_shift(__int128 v, int bits) {
  __int128 size = __int128(1) << bits;
  return int64_t(v / size - (v % size < 0));
}

int main() {
  const int64_t values[kCount] = {
      0, -1, 127, -32768, 0x80000000LL, INT64_MIN, 0x0123456789abcdefLL, -987654321987LL};
  int64_t *in, *out, got[kCount][kCount][kResults];
  CUDA_OK(cudaMalloc(&in, sizeof values));
  CUDA_OK(cudaMalloc(&out, sizeof got));
  CUDA_OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
  compute<<<kCount, kCount>>>(in, out);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));

  for (int i = 0; i < kCount; ++i)
    for (int j = 0; j < kCount; ++j) {
      const int64_t a = values[i], b = values[j], *r = got[i][j];
      const uint64_t a32 = a & 0xffffffff, b32 = b & 0xffffffff;
      int64_t leading = 32, first = 0, ones = 0, reversed = 0;
      for (int bit = 0; bit < 64; ++bit) {
        if (!(uint64_t(a) >> bit & 1)) continue;
        if (ones++ == 0) first = bit + 1;
        if (bit < 32) leading = 31 - bit, reversed |= int64_t(1) << (31 - bit);
      }
      EXPECT(r[0] == sign_extend((a & 255) + (b & 255), 8));
      EXPECT(r[1] == (a & 65535) * (b & 65535) % 65536);
      EXPECT(r[2] == floor_shift(sign_extend(a, 8), b & 15));
      EXPECT(r[3] == floor_shift(a, b & 63));
      EXPECT(r[4] == floor_shift(uint64_t(a), b & 63));
      EXPECT(r[5] == a / 1000 + sign_extend(b, 16) % 7);
      EXPECT(r[6] == (sign_extend(a, 16) < sign_extend(b, 16)) + 2 * (a32 < b32));
      EXPECT(r[7] == floor_shift(__int128(a) * b, 64));
      EXPECT(r[8] == int64_t(a32 * b32 >> 32));
      EXPECT(r[9] == leading && r[10] == first && r[11] == ones && r[12] == reversed);
      EXPECT(r[13] == int64_t((b32 << 32 | a32) << (j * 8 % 32) >> 32));
    }
  std::puts("PASS");
}
