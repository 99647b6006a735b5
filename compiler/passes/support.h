// What the passes and the printer agree on, and the IR helpers that they share.
#pragma once

#include "compiler/llvm_versions.h"
#include "image/format.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <optional>

namespace culantro {

/// LLVM address spaces. Until lower-pointers, space 0 is CUDA's generic space.
inline constexpr unsigned kPrivateSpace = 0;
inline constexpr unsigned kGlobalSpace = 1;
inline constexpr unsigned kSharedSpace = 3;
inline constexpr unsigned kConstantSpace = 4;

/// The numeric addresses of shared and private memory; see docs/image-format.md.
inline constexpr uint64_t kSharedWindow = 0x7ffd'0000'0000'0000;
inline constexpr uint64_t kPrivateWindow = 0x7ffe'0000'0000'0000;

/// A call of __culantro_NAME prints as a call of the prelude's NAME.
inline constexpr llvm::StringLiteral kBuiltinPrefix = "__culantro_";
/// Metadata on the alloca whose last kStackPlaceholder bytes stand for the recursion stack, the
/// size of which is known only when the kernel is built.
inline constexpr llvm::StringLiteral kStackMetadata = "culantro.stack";
inline constexpr uint64_t kStackPlaceholder = 1 << 24;
/// Metadata on an integer argument that is worth making a constant in a hot kernel.
inline constexpr llvm::StringLiteral kSpecialisableMetadata = "culantro.specialisable";
/// Metadata that offer-restrict puts on pointer arguments.
inline constexpr llvm::StringLiteral kWrittenMetadata = "culantro.written";
inline constexpr llvm::StringLiteral kOnlyReadMetadata = "culantro.only-read";
inline constexpr llvm::StringLiteral kMayBeRestrictMetadata = "culantro.may-be-restrict";
/// The loop attribute that hint-unrolling sets.
inline constexpr llvm::StringLiteral kUnrollOnGpuHint = "culantro.unroll_on_gpu";
/// Function attributes through which passes report on a kernel.
inline constexpr llvm::StringLiteral kRecursesAttribute = "culantro-recurses";
inline constexpr llvm::StringLiteral kOrderedBlocksAttribute = "culantro-ordered-blocks";
inline constexpr llvm::StringLiteral kStaticSharedAttribute = "culantro-static-shared-bytes";
inline constexpr llvm::StringLiteral kArenaAttribute = "culantro-arena-bytes";

/// A module flag: the IR was read from PTX. All its variables then have their places already, as
/// this attribute, and no pass can add one.
inline constexpr llvm::StringLiteral kFromPtxFlag = "culantro-from-ptx";
inline constexpr llvm::StringLiteral kOffsetAttribute = "culantro-offset";
/// On a load of memory that nothing writes while the kernel runs, and on an integer parameter
/// through which only such loads are made.
inline constexpr llvm::StringLiteral kUnchangingMetadata = "culantro.unchanging";

bool isKernel(const llvm::Function& function);
/// Whether OpenCL C has an integer of this type; bool is not counted.
bool isLegalInteger(const llvm::Type* type);
/// An alloca's size, without the recursion stack if it holds that.
uint64_t fixedBytes(const llvm::AllocaInst& array);
uint64_t storeBytes(const llvm::Module& module, llvm::Type* type);

/// The innermost place, through inlining, that is in the user's own code; null if none is known.
const llvm::DILocation* userLocation(const llvm::Instruction& instruction);
/// An error that points at the user's line.
llvm::Error refuse(const llvm::Instruction& where, const llvm::Twine& message);
llvm::Error refuse(const llvm::Function& where, const llvm::Twine& message);
llvm::Error refuse(const llvm::GlobalVariable& where, const llvm::Twine& message);
std::string readableName(const llvm::GlobalValue& value);
std::string describe(const llvm::Type* type);

enum class Effect : uint8_t { None, Memory, Synchronises };
llvm::CallInst* callBuiltin(llvm::IRBuilderBase& builder, const llvm::Twine& name,
                            llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments,
                            Effect effect = Effect::None);
/// Notes that the prelude's code for the builtin that `call` calls never branches.
void markBranchless(llvm::CallInst& call);
bool isBranchless(const llvm::CallInst& call);
/// NAME for a call of __culantro_NAME, else empty.
llvm::StringRef builtinName(const llvm::Value* value);
/// Records `fault` for the host, and calls the builtin that ends the thread.
void endThreadWithFault(llvm::IRBuilderBase& builder, image::Fault fault);

/// An argument of the OpenCL kernel. In the IR it is a call that stands for its value, so that no
/// pass has to rewrite a signature.
struct KernelArgument {
  image::Argument source;
  /// Nothing else reaches this memory while the kernel runs, or nothing writes it.
  bool isRestrict = false;
  bool isReadOnly = false;
};
/// Adds the call to the entry block of `function`.
llvm::Value* kernelArgument(llvm::Function& function, const KernelArgument& argument,
                            llvm::Type* type, const llvm::Twine& name);
std::optional<KernelArgument> asKernelArgument(const llvm::Value* value);

/// A static __shared__ variable that is an OpenCL array of its own; likewise a call.
struct SharedArray {
  uint32_t offset = 0;
  uint32_t size = 0;
  uint32_t alignment = 1;
};
llvm::Value* sharedArray(llvm::Function& function, const SharedArray& array,
                         const llvm::Twine& name);
std::optional<SharedArray> asSharedArray(const llvm::Value* value);

llvm::AllocaInst* entryAlloca(llvm::Function& function, llvm::Type* type, const llvm::Twine& name);
/// Replaces and erases `old`, and hands on its name.
void replace(llvm::Instruction* old, llvm::Value* replacement);
/// Erases instructions that may still use each other.
void eraseAll(llvm::ArrayRef<llvm::Instruction*> instructions);
/// Drops unreachable blocks and lists the rest of the code, each value before its non-phi users.
llvm::SmallVector<llvm::Instruction*, 0> inDominanceOrder(llvm::Function& function);

/// A snapshot, so that the caller may change the function while it iterates.
template <class Kind = llvm::Instruction>
llvm::SmallVector<Kind*, 0> collect(llvm::Function& function) {
  llvm::SmallVector<Kind*, 0> found;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* match = llvm::dyn_cast<Kind>(&instruction)) found.push_back(match);
  return found;
}

} // namespace culantro
