// Syntax that only nvcc accepts, and that can be recognised from the tokens alone.
#pragma once

#include "compiler/driver/frontend/token_edits.h"

namespace culantro::driver {

void repairSyntax(TokenEdits& tokens);

} // namespace culantro::driver
