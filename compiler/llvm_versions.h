// Where LLVM 19 to 22 differ and no spelling suits them all. Clang's differences are in
// driver/frontend/clang_versions.h. No other file tests LLVM's version.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instructions.h>
#include <llvm/TargetParser/Triple.h>

#if LLVM_VERSION_MAJOR < 20
namespace llvm {
inline Align getLoadStoreAlignment(const Value* access) {
  return getLoadStoreAlignment(const_cast<Value*>(access));
}
inline Type* getLoadStoreType(const Value* access) {
  return getLoadStoreType(const_cast<Value*>(access));
}
} // namespace llvm
#endif

namespace culantro {

/// For the functions that once took a triple as text.
inline auto tripleArgument(const char* name) {
#if LLVM_VERSION_MAJOR >= 21
  return llvm::Triple(name);
#else
  return name;
#endif
}

/// For the functions that once took a place in a block as an instruction.
inline auto positionArgument(llvm::Instruction* instruction) {
#if LLVM_VERSION_MAJOR >= 20
  return instruction->getIterator();
#else
  return instruction;
#endif
}

#if LLVM_VERSION_MAJOR >= 20
/// What collectOffset fills: each index and its stride.
using OffsetTerms = llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4>;
#else
using OffsetTerms = llvm::MapVector<llvm::Value*, llvm::APInt>;
#endif

template <typename Function>
[[nodiscard]] auto atScopeExit(Function function) {
#if LLVM_VERSION_MAJOR >= 22
  return llvm::scope_exit(std::move(function));
#else
  return llvm::make_scope_exit(std::move(function));
#endif
}

/// A set's insert_range, which came with LLVM 21.
template <typename Set, typename Range>
void insertAll(Set& set, Range&& range) {
  set.insert(range.begin(), range.end());
}

} // namespace culantro
