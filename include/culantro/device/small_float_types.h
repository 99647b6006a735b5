// The classes behind the 8-bit and 4-bit floating types, alone and packed in twos and fours.
// A `Codec` has `kBits`, a saturating `encode` of a float or a double, and `decode` to a float.
#pragma once

#include "../../cuda_bf16.h"

namespace __culantro {

template <class Codec>
struct SmallFloat {
  unsigned char __x;

  SmallFloat() = default;
  explicit __CULANTRO_HOST_DEVICE SmallFloat(float x) : __x((unsigned char)Codec::encode(x)) {}
  explicit __CULANTRO_HOST_DEVICE SmallFloat(double x) : __x((unsigned char)Codec::encode(x)) {}
  explicit __CULANTRO_HOST_DEVICE SmallFloat(__half x) : SmallFloat(widen(x)) {}
  explicit __CULANTRO_HOST_DEVICE SmallFloat(__nv_bfloat16 x) : SmallFloat(widen(x)) {}
  /// Rounds away from zero first, which only the format without a fraction can notice.
  template <class Integer, class = decltype(Integer() % 2)>
  explicit __CULANTRO_HOST_DEVICE SmallFloat(Integer x)
      : SmallFloat(bitCast<float>(NarrowFormat<8, 23, 0x7f7fffff>::fromInteger<unsigned long long>(
            x, x > 0 ? kUp : kDown))) {}

  explicit __CULANTRO_HOST_DEVICE operator float() const { return Codec::decode(__x); }
  explicit __CULANTRO_HOST_DEVICE operator double() const { return Codec::decode(__x); }
  explicit __CULANTRO_HOST_DEVICE operator bool() const { return Codec::decode(__x) != 0; }
  explicit __CULANTRO_HOST_DEVICE operator __half() const {
    return __float2half(Codec::decode(__x));
  }
  explicit __CULANTRO_HOST_DEVICE operator __nv_bfloat16() const {
    return __float2bfloat16(Codec::decode(__x));
  }
  template <class Integer, class = decltype(Integer() % 2)>
  explicit __CULANTRO_HOST_DEVICE operator Integer() const {
    return toInteger<Integer>(Codec::decode(__x), kToZero);
  }
};

template <class Codec, class Storage>
struct SmallFloat2 {
  Storage __x;

  SmallFloat2() = default;
  explicit __CULANTRO_HOST_DEVICE SmallFloat2(float2 a) : __x(pack(a.x, a.y)) {}
  explicit __CULANTRO_HOST_DEVICE SmallFloat2(double2 a) : __x(pack(a.x, a.y)) {}
  explicit __CULANTRO_HOST_DEVICE SmallFloat2(__half2 a) : SmallFloat2(__half22float2(a)) {}
  explicit __CULANTRO_HOST_DEVICE SmallFloat2(__nv_bfloat162 a)
      : SmallFloat2(__bfloat1622float2(a)) {}

  explicit __CULANTRO_HOST_DEVICE operator float2() const { return unpack(__x); }
  explicit __CULANTRO_HOST_DEVICE operator __half2() const {
    return __float22half2_rn(unpack(__x));
  }
  explicit __CULANTRO_HOST_DEVICE operator __nv_bfloat162() const {
    return __float22bfloat162_rn(unpack(__x));
  }

  template <class Real>
  static __CULANTRO_HOST_DEVICE Storage pack(Real low, Real high) {
    return (Storage)(Codec::encode(low) | Codec::encode(high) << Codec::kBits);
  }
  static __CULANTRO_HOST_DEVICE float2 unpack(unsigned codes) {
    const unsigned mask = (1u << Codec::kBits) - 1;
    return {Codec::decode(codes & mask), Codec::decode(codes >> Codec::kBits & mask)};
  }
};

template <class Codec, class Storage>
struct SmallFloat4 {
  Storage __x;

  SmallFloat4() = default;
  explicit __CULANTRO_HOST_DEVICE SmallFloat4(float4 a) : __x(pack(a.x, a.y, a.z, a.w)) {}
  /// Takes double4 of any alignment.
  template <class Doubles, class = typename EnableIf<sizeof(Doubles::w) == 8>::type>
  explicit __CULANTRO_HOST_DEVICE SmallFloat4(Doubles a) : __x(pack(a.x, a.y, a.z, a.w)) {}
  explicit __CULANTRO_HOST_DEVICE SmallFloat4(__half2 low, __half2 high)
      : __x(pack(widen(low.x), widen(low.y), widen(high.x), widen(high.y))) {}
  explicit __CULANTRO_HOST_DEVICE SmallFloat4(__nv_bfloat162 low, __nv_bfloat162 high)
      : __x(pack(widen(low.x), widen(low.y), widen(high.x), widen(high.y))) {}

  explicit __CULANTRO_HOST_DEVICE operator float4() const {
    const float2 low = Pair::unpack(__x), high = Pair::unpack((unsigned)__x >> 2 * Codec::kBits);
    return {low.x, low.y, high.x, high.y};
  }

private:
  typedef SmallFloat2<Codec, unsigned> Pair;

  template <class Real>
  static __CULANTRO_HOST_DEVICE Storage pack(Real x, Real y, Real z, Real w) {
    return (Storage)(Pair::pack(x, y) | Pair::pack(z, w) << 2 * Codec::kBits);
  }
};

} // namespace __culantro

#define __CULANTRO_SMALL_FLOATS(family, format, Codec)                                             \
  struct family##_##format : __culantro::SmallFloat<Codec> {                                       \
    using SmallFloat::SmallFloat;                                                                  \
  };                                                                                               \
  struct family##x2_##format : __culantro::SmallFloat2<Codec, family##x2_storage_t> {              \
    using SmallFloat2::SmallFloat2;                                                                \
  };                                                                                               \
  struct family##x4_##format : __culantro::SmallFloat4<Codec, family##x4_storage_t> {              \
    using SmallFloat4::SmallFloat4;                                                                \
  };
