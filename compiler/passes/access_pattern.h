// How the address of a load or store changes from one thread to the next, once pointers are
// lowered.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Function.h>

#include <map>
#include <optional>

namespace culantro {

/// The address is `base + offset`, plus each of `terms` times its factor.
struct AccessPattern {
  const llvm::Value* base = nullptr;
  std::map<const llvm::Value*, uint64_t> terms;
  uint64_t offset = 0;
  uint64_t size = 0;
  /// In elements, for a step in threadIdx.x.
  std::optional<int64_t> stride;

  [[nodiscard]] bool hasUnitStride() const { return stride == 1 || stride == -1; }
  /// For one thread. In a later round of a loop, the same terms may have other values.
  [[nodiscard]] bool mayOverlap(const AccessPattern& other, bool inLaterRound) const;
};

class AccessPatterns {
public:
  explicit AccessPatterns(const llvm::Function& kernel);

  /// Nothing unless it is a load or a store.
  [[nodiscard]] std::optional<AccessPattern> of(const llvm::Instruction& instruction) const;

private:
  llvm::DenseSet<const llvm::Value*> followColumn_;
};

} // namespace culantro
