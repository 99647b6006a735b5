// Without the device's own shuffles, each step of a reduction costs a barrier, or a round of the
// resumable form's scheduler. A *ladder* of such steps becomes one operation, for which the prelude
// needs fewer. Every lane gets the bits that it would have got step by step.
//
//   x += shuffle_xor(mask, x, 4);
//   x += shuffle_xor(mask, x, 2);    =>    x = ladder(mask, x, {add, xor, width 32, steps 4 2 1});
//   x += shuffle_xor(mask, x, 1);
//
// This is right only where each shuffle pairs with itself alone, as the lockstep form also demands.
#include "compiler/passes/control_flow.h"
#include "compiler/passes/passes.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"
#include "compiler/passes/uniformity.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace culantro {
namespace {

constexpr size_t kFewestRungs = 3;
constexpr unsigned kDistanceBits = 5;

/// The numbers of the prelude's join_lanes. A choice is followed by one for each FCmp predicate.
enum Join : uint8_t {
  JoinAdd,
  JoinSignedMin,
  JoinSignedMax,
  JoinUnsignedMin,
  JoinUnsignedMax,
  JoinAnd,
  JoinOr,
  JoinXor,
  JoinFloatAdd,
  JoinFloatMultiply,
  JoinFloatMin,
  JoinFloatMax,
  JoinFloatChoice = 16,
};

/// One step: `result = join(own, shuffle(own))`.
struct Rung {
  CallInst* shuffle;
  Instruction* result;
  uint32_t join;
  uint32_t distance;
  uint32_t width;

  [[nodiscard]] Value* mask() const { return shuffle->getArgOperand(0); }
  [[nodiscard]] Value* own() const { return shuffle->getArgOperand(1); }
};

const Value* withoutCasts(const Value* value) {
  while (const auto* cast = dyn_cast<BitCastInst>(value)) value = cast->getOperand(0);
  return value;
}

SmallVector<Instruction*> usersOfBits(Value* value) {
  SmallVector<Instruction*> users;
  for (User* user : value->users()) {
    if (isa<BitCastInst>(user))
      append_range(users, usersOfBits(user));
    else
      users.push_back(cast<Instruction>(user));
  }
  return users;
}

std::optional<uint32_t> commutativeJoin(const Instruction& step) {
  if (const auto* extreme = dyn_cast<MinMaxIntrinsic>(&step))
    return (extreme->isSigned() ? JoinSignedMin : JoinUnsignedMin) +
           (ICmpInst::isGT(extreme->getPredicate()) ? 1 : 0);
  return StringSwitch<std::optional<uint32_t>>(isa<CallInst>(step) ? builtinName(&step)
                                                                   : step.getOpcodeName())
      .Case("add", JoinAdd)
      .Case("and", JoinAnd)
      .Case("or", JoinOr)
      .Case("xor", JoinXor)
      .Case("fadd", JoinFloatAdd)
      .Case("fmul", JoinFloatMultiply)
      .Case("f32_fmin", JoinFloatMin)
      .Case("f32_fmax", JoinFloatMax)
      .Default(std::nullopt);
}

/// How `step` joins a lane's own value with the one that `shuffle` brings, if that is all it does.
std::optional<uint32_t> joinOf(const Instruction& step, const CallInst& shuffle) {
  if (step.getType()->isVectorTy() || step.getNumOperands() < 2) return std::nullopt;
  const Value* own = withoutCasts(shuffle.getArgOperand(1));
  const auto takesBoth = [&](const Instruction& user, unsigned first) {
    const Value* left = withoutCasts(user.getOperand(first));
    const Value* right = withoutCasts(user.getOperand(first + 1));
    return (left == own && right == &shuffle) || (left == &shuffle && right == own);
  };
  if (!isa<SelectInst>(step)) return takesBoth(step, 0) ? commutativeJoin(step) : std::nullopt;

  const auto* test = dyn_cast<FCmpInst>(step.getOperand(0));
  if (!test || !test->hasOneUse() || !takesBoth(*test, 0) || !takesBoth(step, 1))
    return std::nullopt;
  CmpInst::Predicate keepsOwn = test->getPredicate();
  if (withoutCasts(test->getOperand(0)) != own) keepsOwn = CmpInst::getSwappedPredicate(keepsOwn);
  if (withoutCasts(step.getOperand(1)) != own) keepsOwn = CmpInst::getInversePredicate(keepsOwn);
  return JoinFloatChoice + static_cast<uint32_t>(keepsOwn);
}

bool servesOnly(Value* value, const Rung& rung) {
  return all_of(usersOfBits(value), [&](const Instruction* user) {
    return user == rung.shuffle || user == rung.result ||
           (isa<SelectInst>(rung.result) && user == rung.result->getOperand(0));
  });
}

std::optional<Rung> asRung(const SyncCall& sync) {
  if (sync.kind != Sync::ShuffleXor && sync.kind != Sync::ShuffleDown) return std::nullopt;
  const auto* distance = dyn_cast<ConstantInt>(sync.call->getArgOperand(2));
  const auto* control = dyn_cast<ConstantInt>(sync.call->getArgOperand(3));
  if (!distance || !control || (control->getZExtValue() & 31) != 31) return std::nullopt;
  const auto width = static_cast<uint32_t>(32 - (control->getZExtValue() >> 8 & 31));
  if (!isPowerOf2_32(width) || !distance->getValue().isPowerOf2() ||
      distance->getZExtValue() >= width)
    return std::nullopt;
  for (Instruction* user : usersOfBits(sync.call)) {
    const std::optional<uint32_t> join = joinOf(*user, *sync.call);
    if (!join) continue;
    const Rung rung{sync.call, user, *join, static_cast<uint32_t>(distance->getZExtValue()), width};
    if (servesOnly(sync.call, rung)) return rung;
  }
  return std::nullopt;
}

/// No distance comes twice, so a ladder has at most five rungs and reaches at most 31 lanes on.
bool continues(ArrayRef<Rung> ladder, const Rung& next) {
  const Rung& last = ladder.back();
  return next.shuffle->getParent() == last.shuffle->getParent() &&
         asSync(next.shuffle) == asSync(last.shuffle) && next.mask() == last.mask() &&
         next.join == last.join && next.width == last.width && servesOnly(last.result, next) &&
         none_of(ladder, [&](const Rung& rung) { return rung.distance == next.distance; });
}

SmallVector<SmallVector<Rung>, 0> findLadders(Function& kernel) {
  SmallVector<SmallVector<Rung>, 0> ladders;
  DenseMap<const Value*, size_t> endingIn;
  for (const SyncCall& sync : syncCalls(kernel)) {
    const std::optional<Rung> rung = asRung(sync);
    if (!rung) continue;
    const auto before = endingIn.find(withoutCasts(rung->own()));
    const bool extends = before != endingIn.end() && continues(ladders[before->second], *rung);
    const size_t index = extends ? before->second : ladders.size();
    if (!extends) ladders.emplace_back();
    ladders[index].push_back(*rung);
    endingIn[rung->result] = index;
  }
  erase_if(ladders, [](ArrayRef<Rung> ladder) { return ladder.size() < kFewestRungs; });
  return ladders;
}

void fuse(ArrayRef<Rung> ladder, bool warpsStayWhole) {
  const Rung& first = ladder.front();
  uint32_t distances = 0;
  for (const Rung& rung : reverse(ladder)) distances = distances << kDistanceBits | rung.distance;
  IRBuilder<> builder(first.shuffle);
  SmallVector<Value*> operands = {first.mask(), first.own()};
  for (const uint32_t number : {first.join, uint32_t{asSync(first.shuffle) == Sync::ShuffleDown},
                                first.width, distances, uint32_t{warpsStayWhole}})
    operands.push_back(builder.getInt32(number));
  Value* total = callBuiltin(builder, syncName(Sync::Ladder), builder.getInt32Ty(), operands,
                             Effect::Synchronises);
  Instruction* last = ladder.back().result;
  last->replaceAllUsesWith(builder.CreateBitCast(total, last->getType()));
  SmallSetVector<Instruction*, 16> steps;
  for (const Rung& rung : ladder) steps.insert(rung.shuffle);
  for (size_t next = 0; next < steps.size(); ++next)
    for (User* user : steps[next]->users()) steps.insert(cast<Instruction>(user));
  eraseAll(steps.getArrayRef());
}

} // namespace

Error fuseLadders(Function& function) {
  if (findLadders(function).empty()) return Error::success();
  const ControlFlow flow(function);
  const DenseSet<BasicBlock*> divergent = Uniformity(flow, Among::WarpInRow).divergentBlocks();
  for (const ArrayRef<Rung> ladder : findLadders(function))
    fuse(ladder, !divergent.contains(ladder.front().shuffle->getParent()));
  return Error::success();
}

} // namespace culantro
