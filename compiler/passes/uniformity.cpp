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

Uniformity::Uniformity(const ControlFlow& flow, Among among) : flow_(flow), among_(among) {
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
      if (branch->getNumSuccessors() > 1 && shapeOf(branch) != Shape::Uniform &&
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

Uniformity::Shape Uniformity::infer(const Instruction& instruction) const {
  Shape operands = Shape::Uniform;
  for (const Value* operand : instruction.operands())
    operands = std::max(operands, shapeOf(operand));

  if (const auto* phi = dyn_cast<PHINode>(&instruction)) {
    if (joins_.contains(phi->getParent())) return Shape::Varying;
    return operands;
  }
  if (isa<CallInst>(instruction)) return inferCall(instruction, operands);
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) {
    if (operands != Shape::Uniform) return Shape::Varying;
    const auto argument = asKernelArgument(getUnderlyingObject(load->getPointerOperand(), 0));
    const bool isPrivate = load->getPointerAddressSpace() == kPrivateSpace;
    if (argument && argument->isReadOnly && (argument->isRestrict || isPrivate))
      return Shape::Uniform;
    return among_ == Among::BlockProven || isPrivate ? Shape::Varying : Shape::Uniform;
  }
  return operands == Shape::ByLane ? inferFromLane(instruction) : operands;
}

Uniformity::Shape Uniformity::inferCall(const Instruction& call, Shape operands) const {
  const StringRef name = builtinName(&call);
  const bool inWarp = among_ == Among::Warp;
  if (name == "thread_index_x") return inWarp ? Shape::ByLane : Shape::Varying;
  if (name.starts_with("thread_index_")) return inWarp ? Shape::Uniform : Shape::Varying;
  if (name == "lane" || call.mayReadOrWriteMemory()) {
    const std::optional<Sync> kind = asSync(&call);
    if (kind == Sync::SyncCount || (inWarp && kind == Sync::ActiveMask)) return Shape::Uniform;
    if (!inWarp || !kind || !takesMask(*kind) || shapeOf(call.getOperand(0)) != Shape::Uniform)
      return Shape::Varying;
    const bool isBroadcast = kind == Sync::ShuffleIndex &&
                             shapeOf(call.getOperand(2)) == Shape::Uniform &&
                             call.getOperand(3) == ConstantInt::get(call.getType(), 31);
    return kind == Sync::Ballot || kind == Sync::Reduce || isBroadcast ? Shape::Uniform
                                                                       : Shape::Varying;
  }
  return operands == Shape::Uniform ? Shape::Uniform : Shape::Varying;
}

/// Recognises the ways in which programs take a warp's number from a thread's.
Uniformity::Shape Uniformity::inferFromLane(const Instruction& instruction) const {
  if (isa<ZExtInst, SExtInst, TruncInst, FreezeInst>(instruction)) return Shape::ByLane;
  if (!isa<BinaryOperator, ICmpInst>(instruction)) return Shape::Varying;
  const Shape right = shapeOf(instruction.getOperand(1));
  const unsigned opcode = instruction.getOpcode();
  if (opcode == Instruction::Add || opcode == Instruction::Or)
    return shapeOf(instruction.getOperand(0)) == right ? Shape::Varying : Shape::ByLane;
  const auto* constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
  if (!constant) return Shape::Varying;
  APInt number = constant->getValue();
  bool dropsLane = false;
  if (opcode == Instruction::LShr || opcode == Instruction::AShr) {
    dropsLane = number.uge(5);
  } else if (const auto* compare = dyn_cast<ICmpInst>(&instruction)) {
    if (ICmpInst::isGT(compare->getPredicate()) || ICmpInst::isLE(compare->getPredicate()))
      ++number;
    dropsLane = !compare->isEquality() && number.countr_zero() >= 5;
  } else if (is_contained({Instruction::UDiv, Instruction::SDiv, Instruction::And}, opcode)) {
    dropsLane = number.countr_zero() >= 5;
  }
  return dropsLane ? Shape::Uniform : Shape::Varying;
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
