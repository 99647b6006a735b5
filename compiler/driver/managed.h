// A __managed__ variable lives in managed memory that the runtime allocates, so both sides reach it
// through a pointer.
#pragma once

#include "compiler/driver/frontend/frontend.h"

namespace llvm {
class Function;
}

namespace culantro::driver {

/// Device code loads the address from the variable NAME.managed. NAME keeps the initial value.
void redirectManagedOnDevice(Unit& unit);

/// Host code calls a function for the address. Returns it, still without a body.
llvm::Function& redirectManagedOnHost(llvm::GlobalVariable& variable);

/// Drops the annotations that marked the variables, which would count as uses.
void dropAnnotations(llvm::Module& module);

} // namespace culantro::driver
