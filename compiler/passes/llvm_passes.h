// Runs LLVM's own passes with a GPU's cost model.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <memory>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace culantro {

class LlvmPasses {
public:
  LlvmPasses();
  ~LlvmPasses();
  LlvmPasses(const LlvmPasses&) = delete;
  LlvmPasses& operator=(const LlvmPasses&) = delete;

  /// `pipeline` is written as for opt's -passes.
  void run(llvm::Module& module, llvm::StringRef pipeline);
  void run(llvm::Function& function, llvm::StringRef pipeline);
  /// The first half of -O3: all of it but vectorising and partial unrolling, which are left to the
  /// device's compiler.
  void simplify(llvm::Module& module);

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace culantro
