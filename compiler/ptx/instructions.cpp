#include "compiler/ptx/instructions.h"

namespace culantro::ptx {
namespace {

Lowering findIn(std::span<const Opcode> family, std::string_view name) {
  for (const Opcode& opcode : family)
    if (opcode.name == name) return opcode.lower;
  return nullptr;
}

} // namespace

Lowering findLowering(const Site& site) {
  const Lowering real = findIn(realOpcodes(), site.opcode());
  if (real != nullptr && site.peekType().value_or(kU32).isReal()) return real;
  for (const auto family : {integerOpcodes, bitOpcodes, videoOpcodes, comparisonOpcodes,
                            conversionOpcodes, memoryOpcodes, controlOpcodes, warpOpcodes,
                            matrixOpcodes, wmmaOpcodes, mbarrierOpcodes, textureOpcodes})
    if (const Lowering lowering = findIn(family(), site.opcode())) return lowering;
  return real;
}

} // namespace culantro::ptx
