// Gives a kernel's shared and private arrays their addresses, for lower-pointers.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/Error.h>

namespace llvm {
class AllocaInst;
class Function;
class Value;
} // namespace llvm

namespace culantro {

/// Turns the kernel's __shared__ variables into shared arrays, and its allocas into byte arrays.
llvm::Error declareArrays(llvm::Function& kernel);

/// Arrays stay apart, which tells the device's compiler that they do not overlap, unless the kernel
/// turns a number back into a pointer to one. Then those of that space move into one arena or
/// frame.
class ArrayPlacement {
public:
  explicit ArrayPlacement(llvm::Function& kernel) : kernel_(kernel) {}

  /// The offset in its space's window of a shared array, an alloca or a struct argument.
  uint64_t offsetOf(llvm::Value* array);
  /// The memory at offset 0 of each window.
  llvm::Value* arena();
  llvm::Value* frame();
  /// Call last: it replaces arrays.
  void finish();

private:
  void finishShared();
  void finishPrivate();

  llvm::Function& kernel_;
  llvm::Value* arena_ = nullptr;
  llvm::AllocaInst* frame_ = nullptr;
  llvm::MapVector<llvm::Value*, uint64_t> privateOffsets_;
  uint64_t frameBytes_ = 0;
};

} // namespace culantro
