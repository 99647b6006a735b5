// Inline PTX as a language: scopes, labels, loops, operands of every kind, state that passes from
// one asm statement to the next, special registers, memory, atomics and approximations.
// ONLY: pocl oclgrind
#include <cmath>
#include <cstdint>
#include <cstring>

#include "check.h"

constexpr int kThreads = 96;

/// Counts the checks that fail, and keeps the line of one.
struct Failures {
  int count, line;
};
__device__ Failures failures;
#define CHECK(...)                                                                                 \
  if (!(__VA_ARGS__)) atomicAdd(&failures.count, 1), failures.line = __LINE__

__device__ __forceinline__ uint32_t triangle(uint32_t n) {
  uint32_t sum = 0;
  asm("{ .reg .u32 %%i<2>; .reg .pred done;\n"
      "mov.u32 %%i1, %1;\n"
      "again: setp.eq.u32 done, %%i1, 0; @done bra.uni finish; // A comment; with a semicolon.\n"
      "add.u32 %0, %0, %%i1; /* and another */ sub.u32 %%i1, %%i1, 1; bra again;\n"
      "finish: }"
      : "+r"(sum)
      : "r"(n));
  return sum;
}

__device__ __forceinline__ uint32_t addLow(uint32_t a, uint32_t b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

__device__ __forceinline__ uint32_t addHigh(uint32_t a, uint32_t b) {
  asm volatile("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

template <int kOffset>
__device__ int loadSignedByte(const void* base) {
  int value;
  asm volatile("ld.s8 %0, [%1+%2];" : "=r"(value) : "l"(base), "n"(kOffset) : "memory");
  return value;
}

__device__ void checkLanguage(uint32_t t) {
  CHECK(triangle(t) + triangle(3) == t * (t + 1) / 2 + 6);

  const uint32_t low = addLow(t << 26, 0x80000000);
  CHECK(addHigh(5, t) == 5 + t + (low < 0x80000000));

  uint32_t inner, outer;
  asm("{ .reg .u32 x; mov.u32 x, 1; { .reg .u32 x; mov.u32 x, 010; mov.u32 %0, x; }\n"
      "add.u32 %1, x, 0b11 * (WARP_SZ >> 4); }"
      : "=r"(inner), "=r"(outer));
  CHECK(inner == 8 && outer == 7);

  uint32_t chosen;
  asm volatile("{ .reg .pred odd;");
  asm volatile("setp.ne.u32 odd, %0, 0;" ::"r"(t & 1));
  asm volatile("selp.u32 %0, 11, 22, odd; }" : "=r"(chosen));
  CHECK(chosen == (t & 1 ? 11 : 22));

  float sum;
  asm("{ .reg .v2 .f32 v; mov.v2.f32 v, {%1, 1.5}; add.f32 %0, v.x, v.y; }"
      : "=f"(sum)
      : "f"(float(t)));
  asm volatile("// Only a comment." : "+f"(sum)::"memory");
  CHECK(sum == t + 1.5f);
}

#define READ(name)                                                                                 \
  [] {                                                                                             \
    uint32_t value;                                                                                \
    asm("mov.u32 %0, %%" #name ";" : "=r"(value));                                                 \
    return value;                                                                                  \
  }()

__device__ void checkSpecialRegisters(uint32_t t) {
  const uint32_t lane = t % 32, bit = 1u << lane;
  CHECK(READ(laneid) == lane && READ(tid.y) == threadIdx.y && READ(ntid.x) == blockDim.x);
  CHECK(READ(ctaid.x) == 0 && READ(nctaid.z) == 1 && READ(dynamic_smem_size) == 48);
  CHECK(READ(lanemask_eq) == bit && READ(lanemask_lt) == bit - 1 && READ(lanemask_ge) == -bit);
  CHECK(READ(lanemask_le) == 2 * bit - 1 && READ(lanemask_gt) == -(2 * bit));
  CHECK(READ(warpid) < READ(nwarpid) && READ(smid) < READ(nsmid));
  uint64_t before, after;
  asm volatile("mov.u64 %0, %%globaltimer; mov.u64 %1, %%globaltimer;" : "=l"(before), "=l"(after));
  CHECK(before <= after);
}

__device__ void checkMemory(uint32_t t, uint4* global) {
  __shared__ uint4 shared[kThreads];
  uint32_t offset, inShared, inGlobal;
  asm("{ .reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a; }"
      : "=r"(offset)
      : "l"(shared + t));
  void* back;
  asm("{ .reg .u64 a; cvt.u64.u32 a, %1; cvta.shared.u64 %0, a; }" : "=l"(back) : "r"(offset));
  CHECK(back == shared + t);
  asm("{ .reg .pred p; isspacep.shared p, %2; selp.u32 %0, 1, 0, p;\n"
      "isspacep.global p, %2; selp.u32 %1, 1, 0, p; }"
      : "=r"(inShared), "=r"(inGlobal)
      : "l"(t & 1 ? shared : global));
  CHECK(inShared == (t & 1) && inGlobal != inShared);

  uint4* mine = global + t;
  asm volatile(
      "prefetch.global.L2 [%0]; st.release.gpu.v4.u32 [%0], {%1, 0x8382f180, 3, 4};" ::"l"(mine),
      "r"(t)
      : "memory");
  CHECK(loadSignedByte<5>(mine) == -15 && loadSignedByte<-9>(mine + 1) == -125);
  uint16_t h[4];
  asm volatile("ld.relaxed.gpu.v4.u16 {%0, %1, %2, %3}, [%4];"
               : "=h"(h[0]), "=h"(h[1]), "=h"(h[2]), "=h"(h[3])
               : "l"(mine)
               : "memory");
  CHECK(h[0] == t && h[1] == 0 && h[2] == 0xf180 && h[3] == 0x8382);
  uint64_t upper;
  asm volatile("membar.gl; ld.acquire.gpu.v2.u64 {_, %0}, [%1];"
               : "=l"(upper)
               : "l"(mine)
               : "memory");
  CHECK(upper == 0x400000003);

  asm volatile(
      "cp.async.cg.shared.global.L2::128B [%0], [%1], 16; cp.async.wait_all;" ::"r"(offset),
      "l"(mine)
      : "memory");
  CHECK(shared[t].x == t && shared[t].w == 4);
  asm volatile("cp.async.ca.shared.global [%0], [%1], 16, %2; cp.async.commit_group;\n"
               "cp.async.wait_group %3;" ::"r"(offset),
               "l"(mine), "r"(t % 4 * 4), "n"(0)
               : "memory");
  CHECK(shared[t].x == (t % 4 > 0 ? t : 0) && shared[t].z == (t % 4 > 2 ? 3 : 0) &&
        shared[t].w == 0);

  uint32_t neighbours;
  asm volatile("st.shared.u32 [%1+12], %2; bar.sync 0; ld.volatile.shared.u32 %0, [%3+12];"
               : "=r"(neighbours)
               : "r"(offset), "r"(t), "r"(offset + (t == 0 ? 16 * 95 : -16))
               : "memory");
  CHECK(neighbours == (t + kThreads - 1) % kThreads);
}

struct Totals {
  uint64_t wide;
  uint32_t sum, wrapped, swapped, winners, halves;
  int32_t least;
  float real;
};

__device__ void accumulate(uint32_t t, Totals* totals) {
  uint32_t old;
  asm volatile("red.global.add.u32 [%0], %1;" ::"l"(&totals->sum), "r"(t) : "memory");
  asm volatile("red.release.gpu.add.u64 [%0], 0x100000001;" ::"l"(&totals->wide) : "memory");
  asm volatile("red.min.s32 [%0], %1;" ::"l"(&totals->least), "r"(40 - t) : "memory");
  asm volatile("red.add.f32 [%0], 0.5;" ::"l"(&totals->real) : "memory");
  asm volatile("red.add.noftz.f16x2 [%0], %1;" ::"l"(&totals->halves), "r"(0x40003c00) : "memory");
  asm volatile("atom.inc.u32 %0, [%1], 9;" : "=r"(old) : "l"(&totals->wrapped) : "memory");
  CHECK(old <= 9);
  asm volatile("atom.acq_rel.gpu.cas.b32 %0, [%1], 0, 7;"
               : "=r"(old)
               : "l"(&totals->swapped)
               : "memory");
  if (old == 0) atomicAdd(&totals->winners, 1);
}

/// PTX promises tanh only about a half's precision.
constexpr float kFloatError = 2e-6f, kHalfError = 1e-3f;
#define APPROXIMATES(error, instruction, exact)                                                    \
  asm(instruction " %0, %1;" : "=f"(y) : "f"(x));                                                  \
  CHECK(fabsf(y - (exact)) <= error * fmaxf(1, fabsf(exact)))

__device__ void checkApproximations(uint32_t t) {
  const float x = 0.03f * (t + 1);
  float y;
  APPROXIMATES(kFloatError, "ex2.approx.ftz.f32", exp2f(x));
  APPROXIMATES(kFloatError, "lg2.approx.ftz.f32", log2f(x));
  APPROXIMATES(kFloatError, "rcp.approx.ftz.f32", 1 / x);
  APPROXIMATES(kFloatError, "sqrt.approx.f32", sqrtf(x));
  APPROXIMATES(kFloatError, "rsqrt.approx.ftz.f32", 1 / sqrtf(x));
  APPROXIMATES(kFloatError, "sin.approx.f32", sinf(x));
  APPROXIMATES(kFloatError, "cos.approx.f32", cosf(x));
  APPROXIMATES(kHalfError, "tanh.approx.f32", tanhf(x));
  APPROXIMATES(kFloatError, "div.approx.f32 %0, 3.0, %1; div.full.f32 %0, %0, 2.0; //", 1.5f / x);
  APPROXIMATES(kHalfError,
               "{ .reg .f16 h, g; .reg .b32 p; cvt.rn.f16x2.f32 p, %1, 0.0; tanh.approx.f16x2 p, p;"
               "mov.b32 {g, h}, p; cvt.f32.f16 %0, h; } //",
               tanhf(x));
  APPROXIMATES(kHalfError,
               "{ .reg .f16 h; cvt.rni.f32.f32 %0, %1; cvt.rn.f16.f32 h, %0; ex2.approx.f16 h, h;"
               "cvt.f32.f16 %0, h; } //",
               exp2f(rintf(x)));
}

__global__ void checkAll(uint4* scratch, Totals* totals) {
  const uint32_t t = threadIdx.y * blockDim.x + threadIdx.x;
  checkLanguage(t);
  checkSpecialRegisters(t);
  checkMemory(t, scratch);
  checkApproximations(t);
  accumulate(t, totals);
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %0, 1000; @p exit; trap; }" ::"r"(t) : "memory");
  CHECK(false);
}

int main() {
  uint4* scratch;
  Totals *deviceTotals, totals;
  CUDA_OK(cudaMalloc(&scratch, (kThreads + 1) * sizeof(uint4)));
  CUDA_OK(cudaMalloc(&deviceTotals, sizeof totals));
  CUDA_OK(cudaMemset(deviceTotals, 0, sizeof totals));
  checkAll<<<1, dim3(kThreads / 4, 4), 48>>>(scratch, deviceTotals);
  CUDA_OK(cudaGetLastError());
  CUDA_OK(cudaMemcpy(&totals, deviceTotals, sizeof totals, cudaMemcpyDeviceToHost));

  Failures found;
  CUDA_OK(cudaMemcpyFromSymbol(&found, failures, sizeof found));
  if (found.count != 0) std::printf("%d checks failed, one on line %d\n", found.count, found.line);
  EXPECT(found.count == 0);
  EXPECT(totals.sum == 95 * 96 / 2 && totals.wide == 96 * 0x100000001ull && totals.least == -55);
  EXPECT(totals.real == 48 && totals.halves == 0x5a005600 && totals.wrapped == 6);
  EXPECT(totals.swapped == 7 && totals.winners == 1);
  std::puts("PASS");
}
