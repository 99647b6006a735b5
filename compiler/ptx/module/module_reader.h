// Turns a PTX program into the LLVM IR that the translator takes.
#pragma once

#include "compiler/ptx/text/program.h"

#include <map>

namespace llvm {
class Constant;
class Function;
class Module;
} // namespace llvm

namespace culantro::ptx {

/// Adds the program's kernels, and all that they reach, to an empty module. Throws a Refusal.
/// Returns whether all their float arithmetic is `.ftz`, which needs nvcc's -ftz=true.
bool readKernels(Program& program, llvm::Module& module);

/// Makes each function and variable when it is first mentioned.
class ModuleReader {
public:
  ModuleReader(Program& program, llvm::Module& module) : program_(program), module_(module) {}

  bool run();

  /// Looks for float arithmetic that keeps subnormal numbers.
  void noteFlushing(const std::vector<Statement>& body);
  [[nodiscard]] Program& program() const { return program_; }
  llvm::Function* function(const Item& item);
  /// These are generic pointers.
  llvm::Constant* variable(const Item& item);
  llvm::Constant* newSharedArray(const Declaration& declaration, bool isDynamic);
  /// The shared memory in which cooperative groups of several warps meet.
  llvm::Constant* reservedShared();

private:
  llvm::Function* runtimeFunction(const Item& item);
  llvm::Constant* newDeviceVariable(const Item& item);

  Program& program_;
  llvm::Module& module_;
  std::map<const Item*, llvm::Function*> functions_;
  std::map<const Item*, llvm::Constant*> variables_;
  std::vector<const Item*> unread_;
  llvm::Constant* reservedShared_ = nullptr;
  bool keepsSubnormals_ = false;
  bool flushesSubnormals_ = false;
};

/// A scalar parameter is passed as its value, and any other as a pointer to the caller's copy. A
/// single scalar result is returned; others are written through pointers, which come first.
inline bool returnsValue(const Signature& signature) {
  return signature.results.size() == 1 && signature.results.front().isScalar();
}

/// Gives `function` the body of `item`.
void readFunction(ModuleReader& reader, const Item& item, llvm::Function& function);

} // namespace culantro::ptx
