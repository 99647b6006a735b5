// Lowers the statements of one function, and keeps its registers, labels and carry flag.
#pragma once

#include "compiler/ptx/builder.h"
#include "compiler/ptx/text/syntax.h"

#include <map>
#include <span>

namespace culantro::ptx {

struct Register {
  Variable variable;
  /// The constant that an asm input was given, until something writes the register.
  std::optional<uint64_t> initialConstant;
};

/// A variable in memory, a parameter or a function.
struct Symbol {
  Pointer pointer;
  bool isShared = false;
  uint64_t bytes = 0;
};

class Site;

/// The module around a function. An asm statement has none. Every method may throw a Refusal.
class Surroundings {
public:
  virtual ~Surroundings() = default;
  virtual std::optional<Symbol> findSymbol(const std::string& name) = 0;
  /// For a declaration inside the function.
  virtual Symbol declareVariable(const Declaration& declaration) = 0;
  virtual void call(Site& site) = 0;
  virtual void leave() = 0;
};

class Body {
public:
  explicit Body(Builder& builder, Surroundings* surroundings = nullptr)
      : builder_(builder), surroundings_(surroundings) {}

  void declare(const Declaration& declaration);
  void defineSymbol(const std::string& name, Symbol symbol) {
    scopes_.back().symbols[name] = symbol;
  }

  /// Emits `statements` at the builder's position. Registers, open scopes and the carry flag carry
  /// over to the next call; labels do not. Throws a Refusal.
  void lower(std::span<const Statement> statements);

  /// Sets the registers that stand for an asm statement's operands.
  void setOperands(std::map<std::string, Register> operands) { operands_ = std::move(operands); }

  [[nodiscard]] Builder& builder() const { return builder_; }
  /// Null if there is none. A vector register's elements are named like `v.x`.
  Register* findRegister(const std::string& name);
  std::optional<Symbol> findSymbol(const std::string& name);
  [[nodiscard]] llvm::BasicBlock* label(const std::string& name) const;
  /// The labels of a `.branchtargets`.
  [[nodiscard]] const std::vector<std::string>& targets(const std::string& name) const;
  /// Null for an asm statement.
  [[nodiscard]] Surroundings* surroundings() const { return surroundings_; }

  Value readCarry();
  void writeCarry(const Value& carry);
  /// Then the flag comes from another function, which cannot be followed.
  [[nodiscard]] bool readsUnwrittenCarry() const { return carry_.has_value() && !carryWritten_; }

private:
  struct Scope {
    std::map<std::string, Register> registers;
    /// The type and count of each `name<count>`; its registers are made on first use.
    std::map<std::string, std::pair<Type, uint64_t>> families;
    std::map<std::string, Symbol> symbols;
  };

  void lowerFirst(std::span<const Statement> statements);
  void lowerInstruction(const Instruction& instruction);
  void collectLabels(std::span<const Statement> statements, bool stopAtScopeEnd);
  Register* findIn(Scope& scope, const std::string& name);
  const Variable& carry();

  Builder& builder_;
  Surroundings* surroundings_;
  std::map<std::string, std::vector<std::string>> targetLists_;
  std::map<std::string, Register> operands_;
  std::vector<Scope> scopes_{1};
  std::vector<std::map<std::string, llvm::BasicBlock*>> labels_;
  std::optional<Variable> carry_;
  bool carryWritten_ = false;
};

} // namespace culantro::ptx
