// The nesting follows the dominator tree. A block with one way in is printed at the branch that
// leads to it. A block where paths join is printed after the block that dominates it, and a block
// outside a loop after that loop. An edge is then a fall-through, `continue` or `break` where it
// can be, and a `goto` otherwise, which also serves loops with several entries.
#include "compiler/opencl/structure.h"

#include "compiler/opencl/statements.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace culantro::opencl {
namespace {

/// Compilers limit nesting to 256; past this depth, the larger side of a branch stays level.
constexpr size_t kDeepestNesting = 24;

/// Where control goes without a goto. The null block is the thread's end.
struct Exits {
  std::optional<const BasicBlock*> fallThrough;
  std::optional<const BasicBlock*> onBreak;
  std::optional<const BasicBlock*> onContinue;

  [[nodiscard]] Exits falling(std::optional<const BasicBlock*> to) const {
    return {to, onBreak, onContinue};
  }
};

class Structurer {
public:
  Structurer(Function& kernel, Statements& out)
      : out_(out), dominators_(kernel), loops_(dominators_) {
    dominators_.updateDFSNumbers();
    for (const BasicBlock* block : ReversePostOrderTraversal<const Function*>(&kernel))
      if (!block->isEntryBlock()) place(block);
  }

  void printTree(const BasicBlock* block, const Exits& exits) {
    out_.label(block);
    if (!loops_.isLoopHeader(block)) return printBlock(block, exits);
    const SmallVector<const BasicBlock*> after = afterLoop_.lookup(block);
    printUnrollHint(*loops_.getLoopFor(block));
    out_.open("for (;;)");
    printBlock(block, {block, after.empty() ? exits.fallThrough : after.front(), block});
    out_.close();
    printSequence(after, exits);
  }

private:
  /// A bare return needs no place of its own.
  static bool isEnd(const BasicBlock* block) {
    return isa<ReturnInst, UnreachableInst>(block->front());
  }

  void place(const BasicBlock* block) {
    if (isEnd(block)) return;
    const BasicBlock* dominator = dominators_.getNode(block)->getIDom()->getBlock();
    const Loop* left = nullptr;
    for (const Loop* loop = loops_.getLoopFor(dominator); loop && !loop->contains(block);
         loop = loop->getParentLoop())
      left = loop;
    const auto waysIn = count_if(predecessors(block), [&](const BasicBlock* from) {
      return !dominators_.dominates(block, from);
    });
    if (left)
      afterLoop_[left->getHeader()].push_back(block);
    else if (waysIn > 1)
      afterBlock_[dominator].push_back(block);
    else
      atBranch_.insert(block);
  }

  void printUnrollHint(const Loop& loop) {
    if (getBooleanLoopAttribute(&loop, "llvm.loop.unroll.disable"))
      out_.line("#pragma unroll 1");
    else if (const std::optional<int> count =
                 getOptionalIntLoopAttribute(&loop, "llvm.loop.unroll.count"))
      out_.line("#pragma unroll " + std::to_string(*count));
    else if (getBooleanLoopAttribute(&loop, kUnrollOnGpuHint))
      out_.line("UNROLL_ON_GPU");
  }

  void printSequence(ArrayRef<const BasicBlock*> blocks, const Exits& exits) {
    for (size_t index = 0; index < blocks.size(); ++index)
      printTree(blocks[index],
                index + 1 < blocks.size() ? exits.falling(blocks[index + 1]) : exits);
  }

  void printBlock(const BasicBlock* block, const Exits& exits) {
    const SmallVector<const BasicBlock*> after = afterBlock_.lookup(block);
    const Exits own = after.empty() ? exits : exits.falling(after.front());
    out_.addCode(*block);
    const Instruction* terminator = block->getTerminator();
    if (const auto* choice = dyn_cast<SwitchInst>(terminator))
      printSwitch(*choice, own);
    else if (terminator->getNumSuccessors() == 2)
      printConditional(*cast<BranchInst>(terminator), own);
    else if (terminator->getNumSuccessors() == 1)
      printEdge(block, terminator->getSuccessor(0), own);
    else
      printJump(nullptr, own);
    printSequence(after, exits);
  }

  bool isPrintedAt(const BasicBlock* from, const BasicBlock* to) const {
    return atBranch_.contains(to) && !dominators_.dominates(to, from);
  }

  void printEdge(const BasicBlock* from, const BasicBlock* to, const Exits& exits) {
    out_.addPhiCopies(*from, *to);
    if (isPrintedAt(from, to))
      printTree(to, exits);
    else
      printJump(isEnd(to) ? nullptr : to, exits);
  }

  void printJump(const BasicBlock* to, const Exits& exits) {
    if (exits.fallThrough == to) return;
    if (exits.onContinue == to)
      out_.line("continue;");
    else if (exits.onBreak == to)
      out_.line("break;");
    else
      out_.goTo(to);
  }

  bool fallsThrough(const BasicBlock* from, const BasicBlock* to, const Exits& exits) const {
    return !isPrintedAt(from, to) && exits.fallThrough == (isEnd(to) ? nullptr : to);
  }

  /// How much is printed on an edge, for choosing the side that goes in braces.
  unsigned weight(const BasicBlock* from, const BasicBlock* to, const Exits& exits) const {
    if (!isPrintedAt(from, to)) return fallsThrough(from, to, exits) ? 1 : 0;
    const DomTreeNode* node = dominators_.getNode(to);
    return 1 + node->getDFSNumOut() - node->getDFSNumIn();
  }

  void openIf(const BranchInst& branch, bool whenTrue) {
    const Expression condition = out_.expression(branch.getCondition());
    out_.open("if (" + (whenTrue ? condition.text : "!" + condition.binding(Precedence::Atom)) +
              ")");
  }

  void printConditional(const BranchInst& branch, const Exits& exits) {
    const BasicBlock* from = branch.getParent();
    const BasicBlock* yes = branch.getSuccessor(0);
    const BasicBlock* no = branch.getSuccessor(1);
    const bool yesIsLighter = weight(from, yes, exits) <= weight(from, no, exits);
    const BasicBlock* light = yesIsLighter ? yes : no;
    const BasicBlock* heavy = yesIsLighter ? no : yes;
    if (weight(from, light, exits) == 0 || out_.depth() >= kDeepestNesting) {
      openIf(branch, yesIsLighter);
      printEdge(from, light, exits.falling(std::nullopt));
      out_.close();
      printEdge(from, heavy, exits);
    } else if (fallsThrough(from, light, exits) && light->phis().empty()) {
      openIf(branch, !yesIsLighter);
      printEdge(from, heavy, exits);
      out_.close();
    } else {
      openIf(branch, true);
      printEdge(from, yes, exits);
      out_.close("else");
      printEdge(from, no, exits);
      out_.close();
    }
  }

  void printSwitch(const SwitchInst& choice, const Exits& exits) {
    const Exits inCase{std::nullopt, exits.fallThrough, exits.onContinue};
    const auto printCase = [&](const std::string& header, const BasicBlock* target) {
      out_.open(header);
      printEdge(choice.getParent(), target, inCase);
      out_.close();
    };
    const Expression value = out_.expression(choice.getCondition()).as(Sign::Signed);
    out_.open("switch (" + (value.type->isIntegerTy(1) ? "(int)(" + value.text + ")" : value.text) +
              ")");
    for (const auto& item : choice.cases())
      printCase("case " + literal(item.getCaseValue()).text + ":", item.getCaseSuccessor());
    printCase("default:", choice.getDefaultDest());
    out_.close();
  }

  Statements& out_;
  DominatorTree dominators_;
  LoopInfo loops_;
  DenseSet<const BasicBlock*> atBranch_;
  DenseMap<const BasicBlock*, SmallVector<const BasicBlock*>> afterBlock_;
  DenseMap<const BasicBlock*, SmallVector<const BasicBlock*>> afterLoop_;
};

} // namespace

void printControlFlow(Function& kernel, Statements& out) {
  const BasicBlock* end = nullptr;
  Structurer(kernel, out).printTree(&kernel.getEntryBlock(), {end});
  out.label(end);
}

} // namespace culantro::opencl
