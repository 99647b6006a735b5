// The integer and byte SIMD intrinsics agree with their definitions.
// ONLY: pocl oclgrind rusticl
#include "family.h"

#include <algorithm>
#include <limits>

struct Operands {
  uint64_t x, y, z;
};
typedef long long Long;

template <class Lane, class Function>
unsigned lanes(unsigned x, unsigned y, unsigned z, Function function) {
  unsigned result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Lane)) {
    const auto clamp = [](Long v) {
      return std::clamp<Long>(v, std::numeric_limits<Lane>::min(),
                              std::numeric_limits<Lane>::max());
    };
    const Long lane =
        function(Long(Lane(x >> shift)), Long(Lane(y >> shift)), Long(Lane(z >> shift)), clamp);
    result |= unsigned(std::make_unsigned_t<Lane>(lane)) << shift;
  }
  return result;
}
#define LANES(Type, expression)                                                                    \
  lanes<Type>(x, y, z, [](Long a, Long b, Long c, auto clamp) -> Long {                            \
    typedef Type Lane [[maybe_unused]];                                                            \
    return expression;                                                                             \
  })

template <class Lane>
unsigned sumOfLanes(unsigned word) {
  return sizeof(Lane) == 2 ? (word & 0xffff) + (word >> 16)
                           : (word & 255) + (word >> 8 & 255) + (word >> 16 & 255) + (word >> 24);
}

template <class Left, class Right>
unsigned dot(unsigned x, unsigned y, unsigned sum) {
  for (unsigned i = 0; i < 4 / sizeof(Left); ++i)
    sum += Left(x >> 8 * sizeof(Left) * i) * Right(y >> 8 * i);
  return sum;
}

uint64_t reversed(uint64_t x, int bits) {
  uint64_t result = 0;
  for (int i = 0; i < bits; ++i) result |= (x >> i & 1) << (bits - 1 - i);
  return result;
}
int lowestBit(uint64_t x, int bits) {
  int i = 0;
  while (i < bits && !(x >> i & 1)) ++i;
  return i;
}
unsigned permuted(uint64_t bytes, unsigned selector) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i)
    result |= unsigned(bytes >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
  return result;
}
unsigned nthBit(unsigned mask, int base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : ~0u;
  for (int left = std::abs(offset); base >= 0 && base < 32; base += offset > 0 ? 1 : -1)
    if ((mask >> base & 1) && --left == 0) return base;
  return ~0u;
}

#define SIMD(CASE, name, sign, operands, expression)                                               \
  CASE(name##2 operands, LANES(sign short, expression))                                            \
  CASE(name##4 operands, LANES(sign char, expression))
#define SIMD_BOTH(CASE, name, expression)                                                          \
  SIMD(CASE, name##s, signed, (x, y), expression) SIMD(CASE, name##u, unsigned, (x, y), expression)
#define COMPARE(CASE, name, symbol)                                                                \
  SIMD_BOTH(CASE, __vset##name, a symbol b) SIMD_BOTH(CASE, __vcmp##name, -(a symbol b))
#define THREE_WAY(CASE, name, type, Type)                                                          \
  CASE(__vi##name##3_##type(x, y, z), LANES(Type, std::name({a, b, c})))                           \
  CASE(__viadd##name##_##type(x, y, z), LANES(Type, std::name<Long>(Lane(a + b), c)))
#define RELU(CASE, name, type, Type)                                                               \
  THREE_WAY(CASE, name, type, Type)                                                                \
  CASE(__vi##name##_##type##_relu(x, y), LANES(Type, std::max(std::name(a, b), 0ll)))              \
  CASE(__vi##name##3_##type##_relu(x, y, z), LANES(Type, std::max(std::name({a, b, c}), 0ll)))     \
  CASE(__viadd##name##_##type##_relu(x, y, z),                                                     \
       LANES(Type, std::max(std::name<Long>(Lane(a + b), c), 0ll)))
#define EXTREMES(CASE, name, symbol)                                                               \
  RELU(CASE, name, s32, int)                                                                       \
  RELU(CASE, name, s16x2, short)                                                                   \
  THREE_WAY(CASE, name, u32, unsigned)                                                             \
  THREE_WAY(CASE, name, u16x2, unsigned short)                                                     \
  CASE(__vib##name##_s16x2(x, y, &high, &low), LANES(short, std::name(a, b)))                      \
  CASE(unsigned(high << 16 | low), LANES(short, a symbol b))                                       \
  CASE(__vib##name##_u32(x, y, &low), std::name(x, y))                                             \
  CASE(low, x symbol y)

#define CASES(CASE)                                                                                \
  CASE(__popc(x), __builtin_popcount(x))                                                           \
  CASE(__popcll(wideX), __builtin_popcountll(wideX))                                               \
  CASE(__clz(x), lowestBit(reversed(x, 32), 32))                                                   \
  CASE(__clzll(wideX), lowestBit(reversed(wideX, 64), 64))                                         \
  CASE(__ffs(x), (lowestBit(x, 32) + 1) % 33)                                                      \
  CASE(__ffsll(wideX), (lowestBit(wideX, 64) + 1) % 65)                                            \
  CASE(__brev(x), reversed(x, 32))                                                                 \
  CASE(__brevll(wideX), reversed(wideX, 64))                                                       \
  CASE(__fns(x, y % 32, int(z % 17) - 8), nthBit(x, y % 32, int(z % 17) - 8))                      \
  CASE(__byte_perm(x, y, z), permuted(joined, z))                                                  \
  CASE(__funnelshift_l(x, y, z), joined << z % 32 >> 32)                                           \
  CASE(__funnelshift_r(x, y, z), unsigned(joined >> z % 32))                                       \
  CASE(__funnelshift_lc(x, y, z % 40), joined << std::min(z % 40, 32u) >> 32)                      \
  CASE(__funnelshift_rc(x, y, z % 40), unsigned(joined >> std::min(z % 40, 32u)))                  \
  CASE(__mul24(x, y), int(Long(int(x << 8) / 256) * (int(y << 8) / 256)))                          \
  CASE(__umul24(x, y), x % 0x1000000 * (y % 0x1000000))                                            \
  CASE(__mulhi(int(x), int(y)), LANES(int, a* b >> 32))                                            \
  CASE(__umulhi(x, y), uint64_t(x) * y >> 32)                                                      \
  CASE(__mul64hi(Long(wideX), Long(wideY)), Long(__int128(Long(wideX)) * Long(wideY) >> 64))       \
  CASE(__umul64hi(wideX + 0ull, wideY + 0ull), uint64_t(__uint128_t(wideX) * wideY >> 64))         \
  CASE(__hadd(int(x), int(y)), LANES(int, (a + b) >> 1))                                           \
  CASE(__rhadd(x, y), LANES(int, (a + b + 1) >> 1))                                                \
  CASE(__uhadd(x, y), LANES(unsigned, (a + b) >> 1))                                               \
  CASE(__urhadd(x, y), LANES(unsigned, (a + b + 1) >> 1))                                          \
  CASE(__sad(x, y, z), LANES(int, std::abs(a - b) + c))                                            \
  CASE(__usad(x, y, z), LANES(unsigned, std::abs(a - b) + c))                                      \
  CASE(min(int(x), y), std::min(x, y))                                                             \
  CASE(max(Long(wideX), Long(wideY)), std::max(Long(wideX), Long(wideY)))                          \
  CASE(__dp4a(int(x), int(y), int(z)), dot<int8_t, int8_t>(x, y, z))                               \
  CASE(__dp4a(x, y, z), dot<uint8_t, uint8_t>(x, y, z))                                            \
  CASE(__dp2a_lo(int(x), int(y), int(z)), dot<int16_t, int8_t>(x, y, z))                           \
  CASE(__dp2a_hi(x, y, z), dot<uint16_t, uint8_t>(x, y >> 16, z))                                  \
  SIMD(CASE, __vadd, signed, (x, y), a + b)                                                        \
  SIMD(CASE, __vsub, signed, (x, y), a - b)                                                        \
  SIMD(CASE, __vaddss, signed, (x, y), clamp(a + b))                                               \
  SIMD(CASE, __vaddus, unsigned, (x, y), clamp(a + b))                                             \
  SIMD(CASE, __vsubss, signed, (x, y), clamp(a - b))                                               \
  SIMD(CASE, __vsubus, unsigned, (x, y), clamp(a - b))                                             \
  SIMD(CASE, __vhaddu, unsigned, (x, y), (a + b) / 2)                                              \
  SIMD(CASE, __vneg, signed, (x), -a)                                                              \
  SIMD(CASE, __vnegss, signed, (x), clamp(-a))                                                     \
  SIMD(CASE, __vabs, signed, (x), std::abs(a))                                                     \
  SIMD(CASE, __vabsss, signed, (x), clamp(std::abs(a)))                                            \
  SIMD(CASE, __vseteq, signed, (x, y), a == b)                                                     \
  SIMD(CASE, __vsetne, signed, (x, y), a != b)                                                     \
  SIMD(CASE, __vcmpeq, signed, (x, y), -(a == b))                                                  \
  SIMD(CASE, __vcmpne, signed, (x, y), -(a != b))                                                  \
  SIMD_BOTH(CASE, __vavg, std::llround((a + b) / 2.0))                                             \
  SIMD_BOTH(CASE, __vabsdiff, std::abs(a - b))                                                     \
  SIMD_BOTH(CASE, __vmax, std::max(a, b))                                                          \
  SIMD_BOTH(CASE, __vmin, std::min(a, b))                                                          \
  COMPARE(CASE, lt, <)                                                                             \
  COMPARE(CASE, le, <=)                                                                            \
  COMPARE(CASE, gt, >)                                                                             \
  COMPARE(CASE, ge, >=)                                                                            \
  CASE(__vsads2(x, y), sumOfLanes<short>(LANES(short, std::abs(a - b))))                           \
  CASE(__vsadu2(x, y), sumOfLanes<short>(LANES(unsigned short, std::abs(a - b))))                  \
  CASE(__vsads4(x, y), sumOfLanes<char>(LANES(signed char, std::abs(a - b))))                      \
  CASE(__vsadu4(x, y), sumOfLanes<char>(LANES(unsigned char, std::abs(a - b))))                    \
  EXTREMES(CASE, max, >=) EXTREMES(CASE, min, <=)

#define OPERANDS(input)                                                                            \
  const uint64_t wideX = input.x, wideY = input.y;                                                 \
  const unsigned x = wideX, y = wideY, z = input.z;                                                \
  [[maybe_unused]] const uint64_t joined = uint64_t(y) << 32 | x;                                  \
  [[maybe_unused]] bool high, low
EXACT_FAMILY(integers, Operands, OPERANDS, CASES)

/// Most of its bytes are at the edge of a range.
uint64_t awkwardWord() {
  const uint64_t edges[] = {0, 0, 0x7f, 0x80, 0xff};
  uint64_t word = 0;
  for (int i = 0; i < 8; ++i)
    word = word << 8 | (randomBits() % 3 ? edges[randomBits() % 5] : randomBits() % 256);
  return word;
}

int main() {
  std::vector<Operands> inputs = {{0, 0, 0}, {~0ull, ~0ull, ~0ull}, {1ull << 31, 1ull << 63, 32}};
  for (int i = 0; i < samples(250); ++i)
    inputs.push_back({awkwardWord(), awkwardWord(), awkwardWord()});
  integers(inputs);
  return finish();
}
