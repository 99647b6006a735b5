// Finds mistakes in a module before any of its kernels is translated.
#pragma once

#include "compiler/ptx/text/program.h"

namespace culantro::ptx {

/// Throws a Refusal for bad syntax in a function's body, an instruction that PTX does not have, an
/// undeclared name or an undefined label. What is valid but unsupported passes.
void checkBodies(const Program& program);

/// Throws a Refusal for a name that is declared `.extern`, and that neither a file nor the runtime
/// defines.
void checkLinked(const Program& program);

} // namespace culantro::ptx
