// Works out which kinds of memory each pointer of a kernel may point into.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include <array>

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace culantro {

/// A set of these is a Spaces.
enum Space : uint8_t { InGlobal = 1, InShared = 2, InPrivate = 4, MayBeNull = 8 };
using Spaces = unsigned;
inline constexpr std::array<Space, 3> kMemorySpaces = {InGlobal, InShared, InPrivate};

class SpaceInference {
public:
  explicit SpaceInference(llvm::Function& kernel);

  /// For a pointer, or for an integer taken as an address. Empty for an undefined pointer.
  [[nodiscard]] Spaces of(const llvm::Value* value) const;

private:
  [[nodiscard]] Spaces ofPointer(const llvm::Instruction& pointer) const;
  [[nodiscard]] Spaces ofNumber(const llvm::Instruction& number) const;
  [[nodiscard]] Spaces storedIn(const llvm::Value* pointer) const;
  bool noteStore(const llvm::Instruction& instruction);

  llvm::DenseMap<const llvm::Value*, Spaces> known_;
  /// Per memory space, what the addresses stored there may point into.
  std::array<Spaces, kMemorySpaces.size()> stored_ = {};
};

} // namespace culantro
