// Variation starts at thread indices, atomics and private memory, and spreads through operands. A
// branch on a varying value spreads it to the phis where its sides join, and to the exits of any
// loop that it lets threads leave at different times.
#include "compiler/passes/uniformity.h"

#include "compiler/passes/control_flow.h"
#include "compiler/passes/support.h"
#include "compiler/passes/sync_operations.h"

#include <llvm/Analysis/ValueTracking.h>

#include <map>

using namespace llvm;

namespace culantro {
namespace {

constexpr unsigned kLaneBits = 5;

/// The loads that may give threads different values from one address, though nothing races.
DenseSet<const Instruction*> findUnsettledLoads(const ControlFlow& flow) {
  const auto calls = [&](StringRef prefix, StringRef suffix) {
    return any_of(instructions(flow.order.front()->getParent()), [&](const Instruction& each) {
      return builtinName(&each).starts_with(prefix) && builtinName(&each).ends_with(suffix);
    });
  };
  // Threads meet around each volatile store to shared memory, but not around an atomic.
  const bool sharedMayChange = calls("atomic_", "_shared");
  // With a fence, a thread that has seen another's signal may also read what that one wrote.
  const bool fences = calls("fence_", "");
  DenseSet<const Instruction*> loads;
  DenseSet<const BasicBlock*> afterSignal;
  SmallVector<const BasicBlock*> pending(flow.order.rbegin(), flow.order.rend());
  while (!pending.empty()) {
    const BasicBlock* block = pending.pop_back_val();
    bool hasSeenSignal = afterSignal.contains(block);
    for (const Instruction& instruction : *block) {
      const auto* load = dyn_cast<LoadInst>(&instruction);
      const bool watches = load && load->isVolatile() &&
                           (sharedMayChange || load->getPointerAddressSpace() != kSharedSpace);
      if (watches || (load && hasSeenSignal)) loads.insert(load);
      if (watches || (builtinName(&instruction).starts_with("atomic_") && !instruction.use_empty()))
        hasSeenSignal = fences;
      if (const std::optional<Sync> kind = asSync(&instruction); kind && isBarrier(*kind))
        hasSeenSignal = false;
    }
    for (const BasicBlock* next : successors(block))
      if (hasSeenSignal && afterSignal.insert(next).second) pending.push_back(next);
  }
  return loads;
}

/// Whether it is negative only in a launch with more threads than its type can number.
bool countsThreads(const Value* value, unsigned depth = 0) {
  if (const auto* constant = dyn_cast<ConstantInt>(value)) return !constant->isNegative();
  const StringRef name = builtinName(value);
  if (name.contains("_index_") || name.contains("_size_") || name == "lane") return true;
  const auto* step = dyn_cast<Instruction>(value);
  return step && depth < 8 &&
         is_contained<unsigned>({Instruction::Add, Instruction::Mul, Instruction::Shl,
                                 Instruction::Or, Instruction::ZExt, Instruction::SExt},
                                step->getOpcode()) &&
         all_of(
             step->operands(), [&](const Value* part) { return countsThreads(part, depth + 1); });
}

} // namespace

Uniformity::Uniformity(const ControlFlow& flow, Among among) : flow_(flow), among_(among) {
  if (among != Among::BlockProven) unsettledLoads_ = findUnsettledLoads(flow);
  for (bool changed = true; changed;) {
    changed = false;
    for (BasicBlock* block : flow.order) {
      for (const Instruction& instruction : *block) {
        const Shape shape = infer(instruction);
        if (shape <= shapeOf(&instruction)) continue;
        shapes_[&instruction] = shape;
        changed = true;
      }
      const Instruction* branch = block->getTerminator();
      if (branch->getNumSuccessors() > 1 && shapeOf(branch) > Shape::Uniform &&
          divergent_.insert(block))
        markJoins(block);
    }
  }
}

DenseSet<BasicBlock*> Uniformity::divergentBlocks() const {
  DenseSet<BasicBlock*> blocks;
  for (BasicBlock* block : flow_.order)
    // A region holds the regions of the branches inside it.
    if (diverges(block) && !blocks.contains(block)) insertAll(blocks, flow_.region(block));
  return blocks;
}

Uniformity::Shape Uniformity::shapeOf(const Value* value) const {
  if (isa<Instruction>(value)) return shapes_.lookup(value);
  const auto* constant = dyn_cast<ConstantInt>(value);
  return constant && constant->getValue().countr_zero() >= kLaneBits ? Shape::WholeWarps
                                                                     : Shape::Uniform;
}

Uniformity::Shape Uniformity::infer(const Instruction& instruction) const {
  Shape operands = Shape::WholeWarps;
  for (const Value* operand : instruction.operands())
    operands = std::max(operands, shapeOf(operand));

  if (isa<PHINode>(instruction))
    return joins_.contains(instruction.getParent()) ? Shape::Varying : operands;
  if (isa<CallInst>(instruction)) return inferCall(instruction, operands);
  if (const auto* load = dyn_cast<LoadInst>(&instruction))
    return operands > Shape::Uniform ? Shape::Varying : inferLoad(*load);
  if (operands <= Shape::Uniform) return inferFromUniform(instruction, operands);
  return operands == Shape::ByLane ? inferFromLane(instruction) : Shape::Varying;
}

Uniformity::Shape Uniformity::inferLoad(const LoadInst& load) const {
  const auto argument = asKernelArgument(getUnderlyingObject(load.getPointerOperand(), 0));
  const bool isPrivate = load.getPointerAddressSpace() == kPrivateSpace;
  if (argument && argument->isReadOnly && (argument->isRestrict || isPrivate))
    return Shape::Uniform;
  return among_ == Among::BlockProven || isPrivate || unsettledLoads_.contains(&load)
             ? Shape::Varying
             : Shape::Uniform;
}

Uniformity::Shape Uniformity::inferFromUniform(const Instruction& instruction,
                                               Shape operands) const {
  switch (instruction.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Or:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::Trunc:
  case Instruction::Freeze: return operands;
  case Instruction::Mul:
  case Instruction::And:
    return std::min(shapeOf(instruction.getOperand(0)), shapeOf(instruction.getOperand(1)));
  case Instruction::Shl: {
    const auto* amount = dyn_cast<ConstantInt>(instruction.getOperand(1));
    return amount && amount->getValue().uge(kLaneBits) ? Shape::WholeWarps
                                                       : shapeOf(instruction.getOperand(0));
  }
  default: return Shape::Uniform;
  }
}

Uniformity::Shape Uniformity::inferCall(const Instruction& call, Shape operands) const {
  const StringRef name = builtinName(&call);
  const bool inRow = among_ == Among::WarpInRow;
  const bool inWarp = inRow || among_ == Among::Warp;
  if (name == "lane") return inWarp ? Shape::ByLane : Shape::Varying;
  if (name == "block_size_x" && inRow) return Shape::WholeWarps;
  if (name == "thread_index_x") return inRow ? Shape::ByLane : Shape::Varying;
  if (name.starts_with("thread_index_")) return inRow ? Shape::Uniform : Shape::Varying;
  if (!call.mayReadOrWriteMemory())
    return operands <= Shape::Uniform ? Shape::Uniform : Shape::Varying;
  const std::optional<Sync> kind = asSync(&call);
  if (kind == Sync::SyncCount || (inWarp && kind == Sync::ActiveMask)) return Shape::Uniform;
  if (!inWarp || !kind || !takesMask(*kind) || shapeOf(call.getOperand(0)) > Shape::Uniform)
    return Shape::Varying;
  const bool isBroadcast = kind == Sync::ShuffleIndex &&
                           shapeOf(call.getOperand(2)) <= Shape::Uniform &&
                           call.getOperand(3) == ConstantInt::get(call.getType(), 31);
  return kind == Sync::Ballot || kind == Sync::Reduce || isBroadcast ? Shape::Uniform
                                                                     : Shape::Varying;
}

/// Recognises the ways in which programs take a warp's number from a thread's.
Uniformity::Shape Uniformity::inferFromLane(const Instruction& instruction) const {
  if (!isLegalInteger(instruction.getOperand(0)->getType())) return Shape::Varying;
  if (isa<ZExtInst, SExtInst, TruncInst, FreezeInst>(instruction)) return Shape::ByLane;
  if (!isa<BinaryOperator, ICmpInst>(instruction)) return Shape::Varying;
  const bool leftIsWhole = shapeOf(instruction.getOperand(0)) == Shape::WholeWarps;
  const bool rightIsWhole = shapeOf(instruction.getOperand(1)) == Shape::WholeWarps;
  const auto* constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
  const auto uniformIf = [](bool dropsLane) { return dropsLane ? Shape::Uniform : Shape::Varying; };
  switch (instruction.getOpcode()) {
  case Instruction::Add: return leftIsWhole || rightIsWhole ? Shape::ByLane : Shape::Varying;
  case Instruction::Or:
  case Instruction::Xor: return Shape::ByLane;
  case Instruction::And: return leftIsWhole || rightIsWhole ? Shape::WholeWarps : Shape::ByLane;
  case Instruction::LShr:
  case Instruction::AShr: return uniformIf(constant && constant->getValue().uge(kLaneBits));
  case Instruction::UDiv: return uniformIf(rightIsWhole);
  case Instruction::SDiv:
    return uniformIf(rightIsWhole && countsThreads(instruction.getOperand(0)));
  case Instruction::ICmp: {
    const CmpInst::Predicate predicate = cast<ICmpInst>(instruction).getPredicate();
    if (ICmpInst::isLT(predicate) || ICmpInst::isGE(predicate)) return uniformIf(rightIsWhole);
    return uniformIf(!ICmpInst::isEquality(predicate) &&
                     (leftIsWhole || (constant && constant->getValue().countr_one() >= kLaneBits)));
  }
  default: return Shape::Varying;
  }
}

/// Gives each side of the branch a label and carries the labels forward; two meet at a join.
void Uniformity::markJoins(BasicBlock* branch) {
  std::map<unsigned, const BasicBlock*> pending;
  const auto reach = [&](const BasicBlock* block, const BasicBlock* label) {
    const auto [entry, isNew] = pending.try_emplace(flow_.position.lookup(block), label);
    if (isNew || entry->second == label) return;
    joins_.insert(block);
    entry->second = block;
  };
  const auto follow = [&](const BasicBlock* from, const BasicBlock* to, const BasicBlock* label) {
    if (!flow_.isBackEdge(from, to)) return reach(to, label);
    const Loop* loop = flow_.loops.getLoopFor(to);
    if (!loop || !loop->contains(branch)) return;
    // Some threads go round again while others are past the loop.
    SmallVector<BasicBlock*> exits;
    loop->getUniqueExitBlocks(exits);
    for (const BasicBlock* exit : exits) {
      joins_.insert(exit);
      if (!flow_.isBackEdge(from, exit)) reach(exit, exit);
    }
  };
  for (const BasicBlock* side : successors(branch)) follow(branch, side, side);
  // With one label left, the sides have met, or all but one have gone round a loop.
  while (pending.size() > 1) {
    const auto [position, label] = *pending.begin();
    pending.erase(pending.begin());
    const BasicBlock* block = flow_.order[position];
    for (const BasicBlock* next : successors(block)) follow(block, next, label);
  }
}

} // namespace culantro
