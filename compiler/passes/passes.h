// The passes that lower Clang's IR to what the OpenCL printer takes.
#pragma once

#include <llvm/Support/Error.h>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace culantro {

class LlvmPasses;
namespace image {
struct Image;
}

/// What a module pass works on.
struct Translation {
  llvm::Module& module;
  image::Image& image;
  LlvmPasses& llvmPasses;
  bool skipOptimisation = false;
  bool checkBounds = false;
};

#define MODULE_PASS(name, function) llvm::Error function(Translation& translation);
#define FUNCTION_PASS(name, pass) llvm::Error pass(llvm::Function& function);
#include "compiler/passes/passes.def"

} // namespace culantro
