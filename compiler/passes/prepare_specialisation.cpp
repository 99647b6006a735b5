// The runtime builds a hot kernel again with its sizes and some arguments as constants. This pass
// chooses the arguments, and sees to it that both builds give the same bits.
//
// The device's compiler may evaluate sin(2.0f), or turn x / 3.0f into a product, more or less
// exactly than the device does. So where a constant argument could make an operand of such a
// function constant, the operand is mixed with a zero that no compiler knows.
//
// So is what a thread's value is tested to equal. After `if (x == 5)`, NVIDIA's assembler may put 5
// in the place of `~x`.
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace culantro {
namespace {

bool isIntegerArgument(const Instruction& instruction) {
  const std::optional<KernelArgument> argument = asKernelArgument(&instruction);
  return argument && argument->source.kind == image::ArgumentKind::Value &&
         instruction.getType()->isIntegerTy();
}

bool isNeverKnown(const Instruction& instruction) {
  if (asKernelArgument(&instruction)) return !isIntegerArgument(instruction);
  const StringRef name = builtinName(&instruction);
  return instruction.mayReadOrWriteMemory() || name.starts_with("thread_index") ||
         name.starts_with("block_index") || name == "lane" || name == "linear_thread";
}

using Values = SetVector<const Value*>;

Values neverKnownValues(Function& kernel) {
  Values found;
  for (const Instruction& instruction : instructions(kernel))
    if (isNeverKnown(instruction)) found.insert(&instruction);
  for (size_t next = 0; next < found.size(); ++next)
    for (const User* user : found[next]->users()) found.insert(user);
  return found;
}

/// Whether IEEE 754 leaves the function's result open.
bool isApproximate(StringRef builtin) {
  if (!builtin.consume_front("f32_") && !builtin.consume_front("f64_")) return false;
  return builtin.ends_with("_fast") || builtin.ends_with("_approx") ||
         any_of(ArrayRef<StringRef>{"sin", "cos", "tan", "asin", "acos", "atan", "exp", "log",
                                    "pow", "cbrt", "rsqrt", "hypot", "erf", "tgamma", "lgamma"},
                [&](StringRef family) { return builtin.starts_with(family); });
}

void hideOperand(Use& operand, StringRef zeroBuiltin) {
  IRBuilder<> builder(cast<Instruction>(operand.getUser()));
  Type* type = operand->getType();
  Type* bits = builder.getIntNTy(type->getPrimitiveSizeInBits());
  Value* zero = callBuiltin(builder, zeroBuiltin, builder.getInt32Ty(), {});
  Value* hidden = builder.CreateXor(builder.CreateBitCast(operand, bits),
                                    builder.CreateZExtOrTrunc(zero, bits));
  operand.set(builder.CreateBitCast(hidden, type));
}

/// A bound that each thread tests once, or a value that is only stored, would multiply the builds
/// and speed up none.
bool gainsFromBeingKnown(const Value& value, const Values& neverKnown, const LoopInfo& loops) {
  return any_of(value.users(), [&](const User* user) {
    if (isa<CastInst>(user)) return gainsFromBeingKnown(*user, neverKnown, loops);
    if (const auto* compare = dyn_cast<ICmpInst>(user))
      return !neverKnown.contains(compare) ||
             (!compare->isEquality() && loops.getLoopFor(compare->getParent()) != nullptr);
    return !isa<StoreInst>(user);
  });
}

} // namespace

Error prepareSpecialisation(Function& function) {
  const Values neverKnown = neverKnownValues(function);
  const LoopInfo loops{DominatorTree(function)};
  DenseSet<uint32_t> addresses;
  for (const Instruction& instruction : function.getEntryBlock())
    if (const auto argument = asKernelArgument(&instruction);
        argument && argument->source.kind == image::ArgumentKind::Pointer)
      addresses.insert(argument->source.offset);
  for (CallInst* call : collect<CallInst>(function)) {
    if (isIntegerArgument(*call) && !addresses.contains(asKernelArgument(call)->source.offset) &&
        gainsFromBeingKnown(*call, neverKnown, loops))
      call->setMetadata(kSpecialisableMetadata, MDNode::get(function.getContext(), {}));
    if (!isApproximate(builtinName(call))) continue;
    for (Use& operand : call->args())
      if (!isa<Constant>(operand) && !neverKnown.contains(operand))
        hideOperand(operand, "unknown_zero");
  }
  for (ICmpInst* compare : collect<ICmpInst>(function)) {
    if (!compare->isEquality() || !neverKnown.contains(compare)) continue;
    for (Use& operand : compare->operands())
      if (isLegalInteger(operand->getType()) && !isa<Constant>(operand) &&
          !neverKnown.contains(operand))
        hideOperand(operand, "zero_hidden_on_gpu");
  }
  return Error::success();
}

} // namespace culantro
