// PTX's predefined registers, such as %laneid.
#pragma once

#include "compiler/ptx/builder.h"

namespace culantro::ptx {

/// `name` includes the percent sign and any component, as in "%tid.x".
std::optional<Value> readSpecialRegister(Builder& builder, std::string_view name);

Value laneIndex(Builder& builder);
Value threadsPerBlock(Builder& builder);

} // namespace culantro::ptx
