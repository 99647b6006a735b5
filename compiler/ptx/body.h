// Lowers the statements of one function, and keeps its registers, labels and carry flag.
#pragma once

#include "compiler/ptx/builder.h"
#include "compiler/ptx/syntax.h"

#include <map>
#include <span>

namespace culantro::ptx {

struct Register {
  Variable variable;
  /// The constant that an asm input was given, until something writes the register.
  std::optional<uint64_t> initialConstant;
};

class Body {
public:
  explicit Body(Builder& builder) : builder_(builder) {}

  /// Emits `statements` at the builder's position. Registers, open scopes and the carry flag carry
  /// over to the next call; labels do not. Throws a Refusal.
  void lower(std::span<const Statement> statements);

  /// Sets the registers that stand for an asm statement's operands.
  void setOperands(std::map<std::string, Register> operands) { operands_ = std::move(operands); }

  [[nodiscard]] Builder& builder() const { return builder_; }
  /// Null if there is none. A vector register's elements are named like `v.x`.
  Register* findRegister(const std::string& name);
  [[nodiscard]] llvm::BasicBlock* label(const std::string& name) const;

  Value readCarry();
  void writeCarry(const Value& carry);
  /// Then the flag comes from another function, which cannot be followed.
  [[nodiscard]] bool readsUnwrittenCarry() const { return carry_.has_value() && !carryWritten_; }

private:
  struct Scope {
    std::map<std::string, Register> registers;
    /// The type and count of each `name<count>`; its registers are made on first use.
    std::map<std::string, std::pair<Type, uint64_t>> families;
  };

  void lowerFirst(std::span<const Statement> statements);
  void lowerInstruction(const Instruction& instruction);
  void declare(const Declaration& declaration);
  void collectLabels(std::span<const Statement> statements, bool stopAtScopeEnd);
  Register* findIn(Scope& scope, const std::string& name);
  const Variable& carry();

  Builder& builder_;
  std::map<std::string, Register> operands_;
  std::vector<Scope> scopes_{1};
  std::vector<std::map<std::string, llvm::BasicBlock*>> labels_;
  std::optional<Variable> carry_;
  bool carryWritten_ = false;
};

} // namespace culantro::ptx
