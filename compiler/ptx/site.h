// One instruction while it is lowered: its modifiers and operands, as typed values.
//
// A lowering takes the modifiers and operands that it understands. Whatever is left is refused by
// name, so nothing is ever ignored by accident. Sets of modifiers are written as one string with
// spaces between them. Every method may throw a Refusal.
#pragma once

#include "compiler/ptx/body.h"

namespace culantro::ptx {

enum class Space : uint8_t { Generic, Global, Shared, Local };

class Site {
public:
  Site(Body& body, const Instruction& instruction)
      : body_(body), instruction_(instruction), modifiers_(instruction.modifiers) {}

  [[nodiscard]] Body& body() const { return body_; }
  [[nodiscard]] Builder& builder() const { return body_.builder(); }
  [[nodiscard]] const std::string& opcode() const { return instruction_.opcode; }
  /// The opcode with its modifiers.
  [[nodiscard]] std::string spelling() const;
  [[noreturn]] void refuse(const std::string& problem) const;
  void checkAllUsed() const;

  /// Takes the first modifier that is among `choices`; empty if there is none.
  std::string takeOneOf(std::string_view choices);
  bool take(std::string_view choices) { return !takeOneOf(choices).empty(); }
  std::string require(std::string_view choices);
  /// Like require, but gives the modifier's position in `choices`.
  unsigned requireIndex(std::string_view choices);
  /// The type of the next modifier that names one, which must be among `choices`.
  Type takeType(std::string_view choices);
  [[nodiscard]] std::optional<Type> peekType() const;
  Space takeSpace();

  [[nodiscard]] size_t operandCount() const { return instruction_.operands.size(); }
  [[nodiscard]] const Operand& peekOperand(size_t index) const {
    return instruction_.operands[index];
  }
  const Operand& operand(size_t index);
  /// Lets operands carry byte selectors and signs, which the lowering then applies itself.
  void allowSelectors() { selectors_ = true; }

  Value guard() { return read(instruction_.guard, kPredicate); }
  /// Reads the low bits of a register that may be wider; `{a, b}` is packed.
  Value read(size_t index, Type type) { return read(operand(index), type); }
  Value read(const Operand& source, Type type);
  /// The operands from `first` on.
  Values readSeveral(size_t first, size_t count, Type type);
  Values readVector(size_t index, Type type, unsigned count);
  std::optional<uint64_t> knownConstant(size_t index);
  uint64_t readConstant(size_t index);
  Pointer readAddress(size_t index, Space space);

  /// Extends the value to a register that may be wider; `{a, b}` is unpacked.
  void write(size_t index, const Value& value);
  void write(const Operand& target, const Value& value);
  void writeVector(size_t index, const Values& values);
  /// Writes `p` of a first operand `d|p`, if there is one.
  void writeSecondResult(const std::function<Value()>& compute);

private:
  Value readName(const Operand& source, Type type);
  Value readRegister(const Operand& source);
  [[nodiscard]] std::string registerName(const Operand& operand) const;
  [[nodiscard]] Type partType(const Operand& vector, Type whole) const;
  std::vector<Operand> elements(size_t index, size_t count);

  Body& body_;
  const Instruction& instruction_;
  /// Those not yet taken.
  std::vector<std::string> modifiers_;
  size_t operandsUsed_ = 0;
  bool secondResultWritten_ = false;
  bool selectors_ = false;
};

} // namespace culantro::ptx
