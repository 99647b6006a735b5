// Finds the branches at which threads may part.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

namespace llvm {
class BasicBlock;
class Instruction;
class LoadInst;
class Value;
} // namespace llvm

namespace culantro {

struct ControlFlow;

/// Among which threads values are compared, and what is taken on trust.
enum class Among : uint8_t {
  /// The block, trusting nothing: even one address may read differently from warp to warp.
  BlockProven,
  /// The block, in a program without data races.
  Block,
  /// A warp, likewise.
  Warp,
  /// A warp in a block whose rows are whole warps.
  WarpInRow,
};

class Uniformity {
public:
  Uniformity(const ControlFlow& flow, Among among);

  [[nodiscard]] bool varies(const llvm::Value* value) const {
    return shapeOf(value) > Shape::Uniform;
  }
  [[nodiscard]] bool diverges(llvm::BasicBlock* branch) const {
    return divergent_.contains(branch);
  }
  [[nodiscard]] llvm::ArrayRef<llvm::BasicBlock*> divergentBranches() const {
    return divergent_.getArrayRef();
  }
  /// The blocks that some of the threads may run without the others.
  [[nodiscard]] llvm::DenseSet<llvm::BasicBlock*> divergentBlocks() const;

private:
  /// Each includes the ones before it.
  enum class Shape : uint8_t {
    WholeWarps, ///< Uniform, and a multiple of 32.
    Uniform,
    ByLane, ///< Uniform but for its lowest five bits.
    Varying,
  };

  [[nodiscard]] Shape shapeOf(const llvm::Value* value) const;
  [[nodiscard]] Shape infer(const llvm::Instruction& instruction) const;
  [[nodiscard]] Shape inferLoad(const llvm::LoadInst& load) const;
  [[nodiscard]] Shape inferFromUniform(const llvm::Instruction& instruction, Shape operands) const;
  [[nodiscard]] Shape inferCall(const llvm::Instruction& call, Shape operands) const;
  [[nodiscard]] Shape inferFromLane(const llvm::Instruction& instruction) const;
  void markJoins(llvm::BasicBlock* branch);

  const ControlFlow& flow_;
  Among among_;
  llvm::DenseMap<const llvm::Value*, Shape> shapes_;
  llvm::DenseSet<const llvm::Instruction*> unsettledLoads_;
  llvm::SetVector<llvm::BasicBlock*> divergent_;
  /// Blocks whose phis choose by the way that each thread came.
  llvm::DenseSet<const llvm::BasicBlock*> joins_;
};

} // namespace culantro
