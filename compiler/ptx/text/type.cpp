#include "compiler/ptx/text/type.h"

#include <array>
#include <utility>

namespace culantro::ptx {

std::optional<Type> typeNamed(std::string_view name) {
  using enum Type::Kind;
  // clang-format off
  static constexpr auto kTypes = std::to_array<std::pair<std::string_view, Type>>({
      {"pred", kPredicate}, {"b1", {Bits, 1}},
      {"b8", {Bits, 8}}, {"b16", {Bits, 16}}, {"b32", {Bits, 32}}, {"b64", {Bits, 64}},
      {"b128", {Bits, 128}},
      {"u8", kU8}, {"u16", kU16}, {"u32", kU32}, {"u64", kU64},
      {"s8", {Signed, 8}}, {"s16", {Signed, 16}}, {"s32", kS32}, {"s64", kS64},
      {"u2", {Unsigned, 2}}, {"u4", {Unsigned, 4}}, {"u16x2", {Unsigned, 32, 2}},
      {"s2", {Signed, 2}}, {"s4", {Signed, 4}}, {"s16x2", {Signed, 32, 2}},
      {"f32", kF32}, {"f64", kF64}, {"tf32", {TensorFloat, 32}},
      {"f16", kF16}, {"f16x2", {Half, 32, 2}}, {"bf16", {BFloat, 16}}, {"bf16x2", {BFloat, 32, 2}},
      {"e4m3", {E4M3, 8}}, {"e4m3x2", {E4M3, 16, 2}}, {"e5m2", {E5M2, 8}}, {"e5m2x2", {E5M2, 16, 2}},
      {"e2m1", {E2M1, 4}},
  });
  // clang-format on
  for (const auto& [spelling, type] : kTypes)
    if (spelling == name) return type;
  return std::nullopt;
}

} // namespace culantro::ptx
