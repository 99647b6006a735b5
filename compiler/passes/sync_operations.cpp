#include "compiler/passes/sync_operations.h"

#include "compiler/passes/support.h"

#include <array>

using namespace llvm;

namespace culantro {
namespace {

constexpr std::array<StringLiteral, 13> kNames = {
    "shuffle_index", "shuffle_up", "shuffle_down", "shuffle_xor", "ballot",
    "match",         "reduce",     "ladder",       "sync_warp",   "active_mask",
    "converge",      "sync_block", "sync_count"};

} // namespace

StringRef syncName(Sync kind) { return kNames.at(static_cast<size_t>(kind)); }

std::optional<Sync> syncNamed(StringRef builtin) {
  const auto* found = find(kNames, builtin);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<Sync>(found - kNames.begin());
}

std::optional<Sync> asSync(const Value* value) { return syncNamed(builtinName(value)); }

SmallVector<SyncCall> syncCalls(Function& function) {
  SmallVector<SyncCall> found;
  for (CallInst* call : collect<CallInst>(function))
    if (const std::optional<Sync> kind = asSync(call)) found.push_back({call, *kind});
  return found;
}

} // namespace culantro
