// Replaces asm statements with the LLVM IR that their PTX means.
#pragma once

#include <llvm/Support/Error.h>

namespace llvm {
class Module;
}

namespace culantro::ptx {

/// Run it once functions are inlined and in SSA form, so that "n" operands are constants and a
/// carry chain lies in one function. The error has a line "file:line:column: error: ..." for each
/// refused statement, and the module is then left malformed.
llvm::Error lowerInlinePtx(llvm::Module& module);

} // namespace culantro::ptx
