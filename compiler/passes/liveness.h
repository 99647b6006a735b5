// Helpers for passes that cut a function open and re-enter it in the middle.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class BasicBlock;
class Function;
class IRBuilderBase;
class Instruction;
class Use;
class Value;
} // namespace llvm

namespace culantro {

/// Where a use needs its value: for a phi, at the end of the incoming block.
llvm::Instruction* placeOf(const llvm::Use& use);

/// Moves to allocas every value that is live on entry to one of `blocks`. Allocas and kernel
/// arguments are gathered in an entry block of their own, and stay as they are.
void spillValuesLiveInto(llvm::Function& function, llvm::ArrayRef<llvm::BasicBlock*> blocks);

/// Replaces each use of `value` by what `make` builds just before it.
void rematerialiseAtUses(llvm::Value* value, llvm::IRBuilderBase& builder,
                         llvm::function_ref<llvm::Value*()> make);

/// Leaves only allocas, kernel arguments and shared arrays in the entry block.
void isolateEntryBlock(llvm::Function& function);

} // namespace culantro
