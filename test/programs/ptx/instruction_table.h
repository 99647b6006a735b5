// Runs each row of a table of PTX on edge cases and random operands, and compares a checksum of the
// results with the one that an NVIDIA H200 gives for NVIDIA's build of the same program.
//
// A row reads the registers a, b, c (32 bits), A, B, C (64), ha, hb, hc (16) and the predicate r.
// It writes d, D, hd or the predicates p and q, and may use t and T as it likes.
//
//   program --record      prints the rows with this device's checksums
//   program --dump FILE   writes every result, to compare two builds
#include <cstdint>
#include <cstring>
#include <vector>

#include "check.h"

struct Operands {
  uint64_t wide[3];
  uint32_t word[3];
  uint16_t half[3];
};

/// Which NaN comes out is not specified.
enum Result { Bits, Float, Double };

struct Row {
  Result result;
  uint32_t checksum;
  const char* text;
};

constexpr int kEdges = 48;
constexpr int kCases = 4096;

// clang-format off
constexpr uint64_t kWideEdges[kEdges] = {
    0, 1, 2, 3, 7, 31, 32, 63, 64, 255, 256, 0x7fffffff, 0x80000000, 0xffffffff, 0x100000000,
    0x1000001, 0x20000000000001, 0x7fffffffffffffff, 0x8000000000000000, 0x8000000000000001,
    0xffffffff80000000, 0xfffffffffffffffe, 0xffffffffffffffff, 0x000fffffffffffff,
    0x0010000000000000, 0x3690000000000000, 0x380fffffffffffff, 0x3e60000000000001,
    0x3ca0000000000000, 0x3fe0000000000000, 0x3fefffffffffffff, 0x3ff0000000000000,
    0x3ff0000000000001, 0x3ff0020000000001, 0x3ff8000000000000, 0x4004000000000000,
    0x4008000000000000, 0x40effe0000000000, 0x41dfffffffe00000, 0x41f0000000000000,
    0x43e0000000000000, 0x47effffff0000000, 0x7fefffffffffffff, 0x7ff0000000000000,
    0xbff0000000000000, 0xc004000000000000, 0xc3e0000000000001, 0xfff0000000000000};
constexpr uint32_t kWordEdges[kEdges] = {
    0, 1, 2, 3, 7, 8, 15, 16, 24, 31, 32, 33, 63, 64, 127, 128, 255, 256, 0x7fff, 0x8000, 0xffff,
    0x007fffff, 0x00800000, 0x01010001, 0x33000000, 0x33800000, 0x3b000000, 0x3f000000, 0x3f7fffff,
    0x3f800000, 0x3f801000, 0x3fc00000, 0x40200000, 0x43e80000, 0x477ff000, 0x4f000000, 0x5f000000,
    0x7f7fffff, 0x7f800000, 0x7fffffff, 0x80000000, 0x80000001, 0xbf800000, 0xc0200000, 0xff800000,
    0xffffff80, 0xfffffffe, 0xffffffff};
constexpr uint16_t kHalfEdges[kEdges / 2] = {
    0, 1, 2, 15, 16, 0x7f, 0x80, 0xff, 0x3ff, 0x400, 0x3800, 0x3c00, 0x3c01, 0x3f80, 0x4100, 0x7bff,
    0x7c00, 0x7f80, 0x7fff, 0x8000, 0x8001, 0xbc00, 0xfc00, 0xffff};
// clang-format on

/// Every pair of edges, then random bits, then random numbers of moderate size.
inline std::vector<Operands> makeOperands() {
  std::vector<Operands> cases(kCases);
  uint64_t state = 1;
  for (int i = 0; i < kCases; ++i)
    for (int k = 0; k < 3; ++k) {
      state = state * 6364136223846793005 + 1442695040888963407;
      uint64_t wide = state ^ state >> 29;
      uint32_t word = state >> 32;
      uint16_t half = state >> 40;
      if (i < kEdges * kEdges) {
        const int edge = k == 0 ? i % kEdges : k == 1 ? i / kEdges : word % kEdges;
        wide = kWideEdges[edge], word = kWordEdges[edge], half = kHalfEdges[edge / 2];
      } else if (i % 2 == 0) {
        wide = (wide & 0x81ffffffffffffff) + 0x3f00000000000000;
        word = (word & 0x87ffbf3f) + 0x3c000000;
        half = (half & 0x8fff) + 0x3400;
      }
      cases[i].wide[k] = wide, cases[i].word[k] = word, cases[i].half[k] = half;
    }
  return cases;
}

__global__ void evaluate(const Operands* cases, uint64_t* results) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const Operands in = cases[index];
  results += index;
#define ROW(result, checksum, text)                                                                \
  asm volatile("{ .reg .b64 A, B, C, D, T; .reg .b32 a, b, c, d, t; .reg .b16 ha, hb, hc, hd;\n"   \
               ".reg .pred p, q, r; mov.b64 A, %1; mov.b64 B, %2; mov.b64 C, %3; mov.b32 a, %4;\n" \
               "mov.b32 b, %5; mov.b32 c, %6; mov.b16 ha, %7; mov.b16 hb, %8; mov.b16 hc, %9;\n"   \
               "mov.b64 D, 0; mov.b32 d, 0; mov.b16 hd, 0; mov.pred p, 0; mov.pred q, 0;\n"        \
               "setp.lt.s32 r, c, 64;\n" text ";\n"                                                \
               "cvt.u32.u16 t, hd; xor.b32 d, d, t; @p xor.b32 d, d, 1; @q xor.b32 d, d, 2;\n"     \
               "cvt.u64.u32 T, d; xor.b64 %0, D, T; }"                                             \
               : "=l"(*results)                                                                    \
               : "l"(in.wide[0]), "l"(in.wide[1]), "l"(in.wide[2]), "r"(in.word[0]),               \
                 "r"(in.word[1]), "r"(in.word[2]), "h"(in.half[0]), "h"(in.half[1]),               \
                 "h"(in.half[2]));                                                                 \
  results += kCases;
#include INSTRUCTION_TABLE
#undef ROW
}

const Row kRows[] = {
#define ROW(result, checksum, text) {result, checksum, text},
#include INSTRUCTION_TABLE
#undef ROW
};

inline uint32_t checksumOf(Result kind, uint64_t* results) {
  uint64_t sum = 0;
  for (int i = 0; i < kCases; ++i) {
    if (kind == Float && (results[i] & 0x7fffffff) > 0x7f800000) results[i] = 0x7fffffff;
    if (kind == Double && results[i] << 1 > 0xffe0000000000000) results[i] = UINT64_MAX;
    sum = (sum ^ sum >> 31 ^ results[i]) * 0x9e3779b97f4a7c15;
  }
  return sum >> 32;
}

int main(int argc, char** argv) {
  const std::vector<Operands> cases = makeOperands();
  std::vector<uint64_t> results(sizeof kRows / sizeof kRows[0] * kCases);
  Operands* deviceCases;
  uint64_t* deviceResults;
  CUDA_OK(cudaMalloc(&deviceCases, kCases * sizeof(Operands)));
  CUDA_OK(cudaMalloc(&deviceResults, results.size() * 8));
  CUDA_OK(cudaMemcpy(deviceCases, cases.data(), kCases * sizeof(Operands), cudaMemcpyHostToDevice));
  evaluate<<<kCases / 64, 64>>>(deviceCases, deviceResults);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(results.data(), deviceResults, results.size() * 8, cudaMemcpyDeviceToHost));

  const bool record = argc == 2 && std::strcmp(argv[1], "--record") == 0;
  const char* const kinds[] = {"Bits", "Float", "Double"};
  int differing = 0;
  for (const Row& row : kRows) {
    const uint32_t checksum = checksumOf(row.result, &results[(&row - kRows) * kCases]);
    differing += checksum != row.checksum;
    if (record || checksum != row.checksum)
      std::printf("ROW(%s, 0x%08x, \"%s\")\n", kinds[row.result], checksum, row.text);
  }
  if (argc == 3 && std::strcmp(argv[1], "--dump") == 0) {
    FILE* file = std::fopen(argv[2], "wb");
    EXPECT(file != nullptr);
    std::fwrite(cases.data(), sizeof(Operands), kCases, file);
    std::fwrite(results.data(), 8, results.size(), file);
    std::fclose(file);
  }
  EXPECT(differing == 0);
  std::puts("PASS");
}
