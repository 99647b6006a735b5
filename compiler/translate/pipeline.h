// The order of the passes, and the means to run any of them by name.
#pragma once

#include "compiler/passes/passes.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace culantro {

/// The steps from Clang's IR to kernels that need only a form.
llvm::ArrayRef<llvm::StringRef> loweringPipeline();

/// Runs the passes in order and stops at the first that refuses something. With CULANTRO_VERIFY_IR
/// set, the IR is verified after each. `printAfter` is a pass's name, "all" or empty.
llvm::Error runPasses(Translation& translation, llvm::ArrayRef<llvm::StringRef> names,
                      llvm::StringRef printAfter = {});

} // namespace culantro
