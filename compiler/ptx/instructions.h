// The instruction set. Each family's file ends with its table of opcodes.
#pragma once

#include "compiler/ptx/site.h"

namespace culantro::ptx {

using Lowering = void (*)(Site&);

struct Opcode {
  std::string_view name;
  Lowering lower;
};

std::span<const Opcode> integerOpcodes();
std::span<const Opcode> bitOpcodes();
std::span<const Opcode> videoOpcodes();
std::span<const Opcode> realOpcodes();
std::span<const Opcode> comparisonOpcodes();
std::span<const Opcode> conversionOpcodes();
std::span<const Opcode> memoryOpcodes();
std::span<const Opcode> controlOpcodes();
std::span<const Opcode> warpOpcodes();
std::span<const Opcode> matrixOpcodes();
std::span<const Opcode> wmmaOpcodes();
std::span<const Opcode> mbarrierOpcodes();
std::span<const Opcode> textureOpcodes();

/// cp.async.mbarrier.
void arriveAfterCopies(Site& site);
/// Tells an mbarrier that a bulk copy has ended.
void completeBytes(Pointer object, const Value& bytes);

/// Null if the opcode is unknown. Where integers and reals share one, the type decides.
Lowering findLowering(const Site& site);

/// `operation` is "and", "or" or "xor".
Value combine(std::string_view operation, const Value& a, const Value& b);
/// `relation` is "eq", "ne", "lt", "le", "gt" or "ge". Only "ne" holds for a NaN.
Value relate(std::string_view relation, const Value& a, const Value& b);

// Sets of types that several families take.
constexpr std::string_view kIntegerTypes = "u16 u32 u64 s16 s32 s64";
constexpr std::string_view kRealTypes = "f32 f64 f16 f16x2 bf16 bf16x2";
constexpr std::string_view kRegisterTypes = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64";

} // namespace culantro::ptx
