// PTX's fundamental types.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace culantro::ptx {

struct Type {
  /// Only Float is a floating-point type in the IR; the formats after it travel as their bits.
  enum class Kind : uint8_t {
    Predicate,
    Bits,
    Unsigned,
    Signed,
    Float,
    Half,
    BFloat,
    TensorFloat,
    E4M3,
    E5M2,
    E2M1,
  };

  Kind kind = Kind::Bits;
  /// Of all lanes together.
  unsigned bits = 0;
  /// 2 for packed types such as f16x2.
  unsigned lanes = 1;

  bool operator==(const Type&) const = default;
  [[nodiscard]] constexpr bool isSigned() const { return kind == Kind::Signed; }
  [[nodiscard]] constexpr bool isInteger() const { return kind > Kind::Predicate && !isReal(); }
  [[nodiscard]] constexpr bool isReal() const { return kind >= Kind::Float; }
  [[nodiscard]] constexpr Type withBits(unsigned width) const { return {kind, width}; }
  [[nodiscard]] constexpr Type lane() const { return withBits(bits / lanes); }
  [[nodiscard]] constexpr Type asUnsigned() const { return {Kind::Unsigned, bits}; }
  [[nodiscard]] constexpr uint64_t signBit() const { return uint64_t{1} << (bits - 1); }
  /// The range of an integer type.
  [[nodiscard]] constexpr uint64_t lowest() const { return isSigned() ? -signBit() : 0; }
  [[nodiscard]] constexpr uint64_t highest() const {
    return signBit() - 1 + (isSigned() ? 0 : signBit());
  }
};

constexpr Type kPredicate{Type::Kind::Predicate, 1};
constexpr Type kU8{Type::Kind::Unsigned, 8};
constexpr Type kU16{Type::Kind::Unsigned, 16};
constexpr Type kU32{Type::Kind::Unsigned, 32};
constexpr Type kU64{Type::Kind::Unsigned, 64};
constexpr Type kS32{Type::Kind::Signed, 32};
constexpr Type kS64{Type::Kind::Signed, 64};
constexpr Type kF16{Type::Kind::Half, 16};
constexpr Type kF32{Type::Kind::Float, 32};
constexpr Type kF64{Type::Kind::Float, 64};

/// The type that a modifier such as "u32" or "f16x2" names.
std::optional<Type> typeNamed(std::string_view name);

} // namespace culantro::ptx
