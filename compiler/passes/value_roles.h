// What each integer of a kernel that was read from PTX may be, when it is part of an address.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Operator.h>

namespace culantro {

enum Role : uint8_t {
  IsZero = 1,           ///< A null pointer or an offset.
  IsOffset = 2,         ///< Never an address.
  IsParameter = 4,      ///< A kernel's parameter plus offsets; an address if it is used as one.
  IsUnknown = 8,        ///< Loaded, or a sum of which either side may be the address.
  IsAddress = 16,       ///< A pointer's value plus offsets.
  IsSharedAddress = 32, ///< The low 32 bits of a shared pointer's value, plus offsets.
  IsTangled = 64,       ///< May lead from one array to another, as a difference of pointers does.
};
using Roles = uint8_t;

constexpr Roles kOffsets = IsZero | IsOffset;
constexpr Roles kPointers = IsAddress | IsSharedAddress;
constexpr Roles kNumbers = kOffsets | IsParameter | IsUnknown;

inline bool isWithin(Roles roles, Roles allowed) { return (roles & ~allowed) == 0; }

/// An `add`, or an `or` that carries nothing.
bool isSum(const llvm::Operator& operation);
/// Whether a logic operation changes only bits within an alignment.
bool keepsHighBits(const llvm::Operator& logic);

class RoleAnalysis {
public:
  explicit RoleAnalysis(llvm::Function& function);

  [[nodiscard]] Roles of(const llvm::Value* value) const;

private:
  [[nodiscard]] Roles compute(const llvm::Operator& operation) const;
  [[nodiscard]] Roles ofTruncation(const llvm::Operator& truncation) const;
  [[nodiscard]] Roles ofProduct(const llvm::Operator& product) const;
  [[nodiscard]] Roles ofMixture(const llvm::Operator& operation) const;

  bool isKernel_;
  llvm::DenseMap<const llvm::Value*, Roles> known_;
};

} // namespace culantro
