// The translator's interface: LLVM IR from Clang (nvptx64) in, a kernel image out.
#pragma once

#include "image/format.h"

#include <llvm/Support/Error.h>

namespace llvm {
class Module;
}

namespace culantro {

/// nvcc's -fmad, -prec-div, -prec-sqrt and -ftz.
struct FloatOptions {
  bool contract = true;
  bool preciseDivide = true;
  bool preciseSqrt = true;
  bool flushDenormals = false;
  bool roughDivide = false; ///< As --use_fast_math: an imprecise division is __fdividef.
};

/// Records `options` in one translation unit's IR, so that they survive device linking. Clang must
/// have run with -ffp-contract=fast-honor-pragmas and no LLVM passes.
void applyFloatOptions(llvm::Module& module, const FloatOptions& options);

struct TranslateOptions {
  unsigned architecture = 610;
  /// Runs only the passes that lowering needs.
  bool skipOptimisation = false;
  /// Makes kernels test each access to memory.
  bool checkBounds = false;
  /// Prints the IR to stderr after the step of this name, or after every step for "all".
  std::string printAfter;
};

/// Translates a fully linked module, which is consumed. The error holds one line per refused
/// construct, "file:line:column: error: ...", given line tables in the module.
llvm::Expected<image::Image> translate(llvm::Module& module, const TranslateOptions& options);

} // namespace culantro
