// Parses PTX text into the syntax tree.
#pragma once

#include "compiler/ptx/syntax.h"

#include <string_view>

namespace culantro::ptx {

/// Parses a piece of a function's body; its braces need not balance. Throws a Refusal.
std::vector<Statement> parseStatements(std::string_view source);

} // namespace culantro::ptx
