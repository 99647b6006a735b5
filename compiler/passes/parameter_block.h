// The layout of a kernel's parameters, as CUDA packs them into one block.
#pragma once

#include "image/format.h"

namespace llvm {
class Argument;
class Function;
} // namespace llvm

namespace culantro {

/// Marks a pointer parameter that points at its own bytes in the block: "size,alignment".
inline constexpr const char* kByValueAttribute = "culantro-by-value";

struct ParameterBlock {
  std::vector<image::Parameter> parameters;
  uint32_t bytes = 0;
};

ParameterBlock parameterBlock(const llvm::Function& kernel);
bool isByValue(const llvm::Argument& parameter);

} // namespace culantro
