// The operations at which threads of a block meet.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <optional>

namespace llvm {
class CallInst;
class Function;
class Value;
} // namespace llvm

namespace culantro {

/// The prelude's resumable scheduler uses these numbers.
enum class Sync : uint8_t {
  // With a mask of lanes as their first operand.
  ShuffleIndex,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  Ballot,
  Match,
  Reduce,
  Ladder,
  SyncWarp,
  // Among the lanes that happen to be together.
  ActiveMask,
  Converge,
  // For the whole block.
  SyncBlock,
  SyncCount,
};

inline bool takesMask(Sync kind) { return kind <= Sync::SyncWarp; }
inline bool isBarrier(Sync kind) { return kind >= Sync::SyncBlock; }
/// Whether the operation also orders memory accesses.
inline bool ordersMemory(Sync kind) {
  return kind == Sync::SyncWarp || kind == Sync::Converge || isBarrier(kind);
}

/// The builtin's name, without the prefix.
llvm::StringRef syncName(Sync kind);
std::optional<Sync> syncNamed(llvm::StringRef builtin);
std::optional<Sync> asSync(const llvm::Value* value);

struct SyncCall {
  llvm::CallInst* call;
  Sync kind;
};
llvm::SmallVector<SyncCall> syncCalls(llvm::Function& function);

} // namespace culantro
