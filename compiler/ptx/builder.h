// Typed values with C++'s operators, which emit LLVM IR.
//
// An instruction's lowering then reads like its definition in the PTX manual, and needs none of
// LLVM's headers. A Value knows its PTX type, which chooses among signed, unsigned and
// floating-point operations. As in LLVM, a shift by the width or more gives poison, which only a
// select may discard.
#pragma once

#include "compiler/ptx/text/type.h"

#include <concepts>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace llvm {
class BasicBlock;
class Function;
class IRBuilderBase;
class Type;
class Value;
} // namespace llvm

namespace culantro::ptx {

class Builder;
class Term;

class Value {
public:
  Value() = default;
  Value(Builder& builder, llvm::Value* ir, Type type) : builder_(&builder), ir_(ir), type_(type) {}

  [[nodiscard]] Builder& builder() const { return *builder_; }
  [[nodiscard]] llvm::Value* ir() const { return ir_; }
  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] std::optional<uint64_t> constant() const;

  /// The same bits as another type of this width.
  [[nodiscard]] Value as(Type type) const;
  [[nodiscard]] Value asUnsigned() const { return as(type_.asUnsigned()); }
  /// Lets the sum or product that this is be fused with another.
  void allowContraction() const;
  /// Converts like a C++ cast, though not from floating point to an integer.
  [[nodiscard]] Value to(Type type) const;
  /// The `index`th field as wide as `type`, counted from the low end.
  [[nodiscard]] Value field(Type type, unsigned index) const;

  Value operator+(const Term& other) const;
  Value operator-(const Term& other) const;
  Value operator*(const Term& other) const;
  Value operator/(const Term& other) const;
  Value operator%(const Term& other) const;
  Value operator&(const Term& other) const;
  Value operator|(const Term& other) const;
  Value operator^(const Term& other) const;
  Value operator<<(const Term& other) const;
  Value operator>>(const Term& other) const;
  Value operator-() const;
  Value operator~() const;

  // Comparisons give predicates. Only != holds for a NaN.
  Value operator==(const Term& other) const;
  Value operator!=(const Term& other) const;
  Value operator<(const Term& other) const;
  Value operator<=(const Term& other) const;
  Value operator>(const Term& other) const;
  Value operator>=(const Term& other) const;

private:
  Builder* builder_ = nullptr;
  llvm::Value* ir_ = nullptr;
  Type type_;
};

/// A Value, or an integer that takes the type of the Value it meets.
class Term {
public:
  Term(const Value& value) : value_(value) {}
  template <std::integral Integer>
  Term(Integer number) : number_(static_cast<int64_t>(number)) {}

  [[nodiscard]] Value like(const Value& model) const;

private:
  Value value_;
  int64_t number_ = 0;
};

using Values = std::vector<Value>;

Value select(const Value& condition, const Value& ifTrue, const Term& ifFalse);
Value min(const Value& a, const Term& b);
Value max(const Value& a, const Term& b);
Value clamp(const Value& value, const Term& lowest, const Term& highest);
/// Joins fields of one width, the first lowest, into an unsigned integer.
Value pack(const Values& fields);

/// LLVM's intrinsic `name`, such as "ctpop", for the type of the first argument.
Value intrinsic(std::string_view name, const Values& arguments);
/// A call of the prelude function or builtin `name`, which has no side effects.
Value pureCall(std::string_view name, Type result, const Values& arguments);

/// A generic pointer.
struct Pointer {
  llvm::Value* ir = nullptr;
};

/// Mutable storage, which later becomes SSA values.
struct Variable {
  Pointer slot;
  Type type;
};

enum class AtomicOperation : uint8_t {
  Add,
  And,
  Or,
  Xor,
  Min,
  Max,
  Increment,
  Decrement,
  Exchange
};

class Builder {
public:
  /// A whole function's PTX comes from a compiler, whose unwritten registers are undefined values.
  enum class Extent : uint8_t { AsmStatements, WholeFunction };

  explicit Builder(llvm::IRBuilderBase& ir, Extent extent = Extent::AsmStatements)
      : ir_(ir), extent_(extent) {}

  [[nodiscard]] bool isWholeFunction() const { return extent_ == Extent::WholeFunction; }
  [[nodiscard]] llvm::IRBuilderBase& ir() const { return ir_; }
  [[nodiscard]] llvm::Type* irType(Type type) const;

  Value constant(Type type, uint64_t bits);
  Value u32(uint64_t value) { return constant(kU32, value); }
  Value real(Type type, double value);

  Value pureCall(std::string_view name, Type result, const Values& arguments = {});
  /// Calls of builtins that synchronise or have other side effects.
  Value call(std::string_view name, Type result, const Values& arguments = {});
  void call(std::string_view name, const Values& arguments = {});
  /// NVVM's register `name`, such as "tid.x".
  Value launchRegister(std::string_view name);

  Pointer pointer(const Value& address);
  /// The same for an address that is known to be neither shared nor local.
  Pointer globalPointer(const Value& address);
  Pointer sharedPointer(const Value& offset);
  Pointer advance(Pointer pointer, const Value& bytes);
  Value address(Pointer pointer);
  /// Calls a builtin that tests a pointer.
  Value test(std::string_view name, Pointer pointer);

  /// One naturally aligned access of `count` elements.
  Values load(Pointer pointer, Type type, unsigned count, bool isVolatile = false);
  /// The same from memory that nothing writes while the kernel runs.
  Values loadUnchanging(Pointer pointer, Type type, unsigned count);
  void store(Pointer pointer, const Values& values, bool isVolatile = false);
  /// These are relaxed, and return the old value.
  Value atomic(AtomicOperation operation, Pointer pointer, const Value& value);
  Value compareAndSwap(Pointer pointer, const Value& expected, const Value& desired);

  /// Local memory.
  Pointer allocate(uint64_t bytes, uint64_t alignment, const std::string& name);
  Variable variable(Type type);
  Value read(const Variable& variable);
  void write(const Variable& variable, const Value& value);
  /// Makes SSA values of all variables, once the function is complete.
  void promoteVariables(llvm::Function& function) const;

  llvm::BasicBlock* newLabel();
  /// Falls through to `label`, and continues there.
  void place(llvm::BasicBlock* label);
  void jump(llvm::BasicBlock* label);
  /// Jumps to the label that goes with `value`, and falls through if there is none.
  void jumpBy(const Value& value, const std::map<uint64_t, llvm::BasicBlock*>& labels);
  void when(const Value& condition, const std::function<void()>& body);
  /// Emits a loop that runs `body` until it returns true.
  void repeatUntil(const std::function<Value()>& body);
  // These end the thread, so what is emitted after them is unreachable.
  void trap();
  void exit();
  void failAssertion(const std::string& message);
  void endPath();

private:
  llvm::IRBuilderBase& ir_;
  Extent extent_;
  std::vector<Variable> variables_;
};

} // namespace culantro::ptx
