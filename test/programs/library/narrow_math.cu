// The math functions of half and bfloat16, alone and in pairs, on every one of their values.
// ONLY: pocl rusticl
#include "narrow_formats.h"

/// One unit in the last place of the narrow type.
constexpr int kOwnUlp = -1;

// Each row: the name, the reference, and how many float ulps the value may be off before it is
// rounded to the type. CUDA rounds correctly, and so do we unless the value is that near a tie.
#define FUNCTIONS(ROW)                                                                             \
  ROW(ceil, ceill(x), 0)                                                                           \
  ROW(floor, floorl(x), 0)                                                                         \
  ROW(trunc, truncl(x), 0)                                                                         \
  ROW(rint, rintl(x), 0)                                                                           \
  ROW(sqrt, sqrtl(x), 0)                                                                           \
  ROW(rcp, 1 / x, 0)                                                                               \
  ROW(rsqrt, 1 / sqrtl(x), 2)                                                                      \
  ROW(exp, exp(double(x)), 2)                                                                      \
  ROW(exp2, exp2(double(x)), 2)                                                                    \
  ROW(exp10, exp10(double(x)), 2)                                                                  \
  ROW(log, log(double(x)), 1)                                                                      \
  ROW(log2, log2(double(x)), 1)                                                                    \
  ROW(log10, log10(double(x)), 2)                                                                  \
  ROW(sin, sin(double(x)), 2)                                                                      \
  ROW(cos, cos(double(x)), 2)                                                                      \
  ROW(tanh, tanh(double(x)), 2)                                                                    \
  ROW(tanh_approx, tanh(double(x)), kOwnUlp)

constexpr int kValues = 1 << 16, kSign = 1 << 15, kRows = 0 FUNCTIONS(COUNT_CASE);

/// Of a value, and of the pair of it and its negative.
template <class Pair>
struct Results {
  decltype(Pair::x) scalar;
  Pair pair;
};

template <class Pair>
__device__ void compute(Results<Pair>* out) {
  const unsigned code = blockIdx.x * blockDim.x + threadIdx.x;
  const Pair pair = reinterpret<Pair>(code | (code ^ kSign) << 16);
  unsigned row = 0;
#define COMPUTE(name, ...)                                                                         \
  if (blockIdx.y == row++) out[blockIdx.y * kValues + code] = {h##name(pair.x), h2##name(pair)};
  FUNCTIONS(COMPUTE)
}

__global__ void computeBoth(Results<__half2>* halves, Results<__nv_bfloat162>* bfloats) {
  compute(halves);
  compute(bfloats);
}

template <class Pair>
void checkRow(const char* name, const Format& round, const Results<Pair>* got, int slack,
              Wide (*reference)(Wide)) {
  int misrounded = 0;
  for (int code = 0; code < kValues; ++code) {
    const float x = reinterpret<decltype(Pair::x)>(code), value = got[code].scalar;
    if (resultBits(float(got[code].pair.x)) != resultBits(value) ||
        resultBits(float(got[code ^ kSign].pair.y)) != resultBits(value))
      fail(name, "the pair form differs at %a", x);
    const Wide exact = reference(x);
    if (resultBits(value) == resultBits(round(exact))) continue;
    ++misrounded;
    const Wide floatUlp = ldexpl(1, std::max(ilogbl(exact), -126) - 23);
    const Wide margin = slack == kOwnUlp ? round.unit(round(exact)) : (slack + 0.5L) * floatUlp;
    if (slack == 0 || exact == 0 ||
        !(value >= round(exact - margin) && value <= round(exact + margin)))
      fail(name, "%a gave %a, not %a", x, value, round(exact));
  }
  if (std::getenv("SAMPLE_FACTOR")) std::printf("%s: %d misrounded\n", name, misrounded);
}

int main() {
  const DeviceArray<Results<__half2>> halves(kRows * kValues);
  const DeviceArray<Results<__nv_bfloat162>> bfloats(kRows * kValues);
  computeBoth<<<dim3(kValues / 64, kRows), 64>>>(halves, bfloats);
  CUDA_OK(cudaGetLastError());
  const auto gotHalves = halves.read();
  const auto gotBfloats = bfloats.read();
  int first = 0;
#define CHECK(name, reference, slack)                                                              \
  checkRow("half " #name, asHalf, &gotHalves[first], slack,                                        \
           [](Wide x) -> Wide { return reference; });                                              \
  checkRow("bfloat16 " #name, asBfloat, &gotBfloats[first], slack,                                 \
           [](Wide x) -> Wide { return reference; });                                              \
  first += kValues;
  FUNCTIONS(CHECK)
  return finish();
}
