// The statements of a kernel's body, and the variables that they define.
#pragma once

#include "compiler/opencl/expression.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

#include <vector>

namespace llvm {
class BasicBlock;
class Instruction;
class Value;
} // namespace llvm

namespace culantro::opencl {

/// Every name ends in _NUMBER, so none is a word that OpenCL or the prelude has taken.
class Names {
public:
  std::string fresh(llvm::StringRef hint);

private:
  llvm::StringMap<unsigned> counts_;
};

class Statements {
public:
  explicit Statements(Names& names) : names_(names) {}

  /// Makes `value` stand for something that was declared elsewhere.
  void bind(const llvm::Value* value, std::string text);
  Expression expression(const llvm::Value* value);

  void line(std::string text);
  /// `header {` or, with no header, just `{`.
  void open(const std::string& header);
  /// `}`, or `} next {`.
  void close(const std::string& next = "");
  [[nodiscard]] size_t depth() const { return scopes_.size(); }
  /// Printed only if goTo names it.
  void label(const llvm::BasicBlock* block);
  /// Null is the thread's end.
  void goTo(const llvm::BasicBlock* block);

  /// All of a block but its phis and its terminator.
  void addCode(const llvm::BasicBlock& block);
  /// Sets the phis of `to` for arriving from `from`.
  void addPhiCopies(const llvm::BasicBlock& from, const llvm::BasicBlock& to);

  [[nodiscard]] std::string render() const;

private:
  struct Line {
    std::string text;
    size_t depth = 0;
    /// A declaration's type, unless the variable has to be declared at the top instead.
    std::string type;
    bool isLabel = false;
    const llvm::BasicBlock* labelled = nullptr;
  };
  struct Variable {
    Expression name;
    size_t line = 0;
    /// 0 for one that is visible everywhere.
    unsigned scope = 0;
  };

  void chooseInlined(const llvm::BasicBlock& block);
  Expression print(const llvm::Instruction& instruction);
  Expression declare(const llvm::Value& value, const Expression& initial);
  const std::string& labelName(const llvm::BasicBlock* block);

  Names& names_;
  std::vector<Line> lines_;
  std::vector<std::string> topDeclarations_;
  llvm::SmallVector<unsigned> scopes_;
  unsigned scopeCount_ = 0;
  llvm::DenseMap<const llvm::Value*, Variable> variables_;
  llvm::DenseMap<const llvm::BasicBlock*, std::string> labels_;
  llvm::DenseSet<const llvm::Value*> inlined_;
};

} // namespace culantro::opencl
