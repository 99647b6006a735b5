#include "compiler/ptx/site.h"

#include "compiler/ptx/special_registers.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace culantro::ptx {
namespace {

std::optional<unsigned> indexIn(std::string_view choices, std::string_view word) {
  for (unsigned index = 0;; ++index) {
    const size_t space = choices.find(' ');
    if (choices.substr(0, space) == word) return index;
    if (space == std::string_view::npos) return std::nullopt;
    choices.remove_prefix(space + 1);
  }
}

bool namesType(const std::string& modifier) { return typeNamed(modifier).has_value(); }

std::string widthProblem(const Operand& operand, Type has, Type needs) {
  return "register '" + operand.name + "' has " + std::to_string(has.bits) + " bits but needs " +
         std::to_string(needs.bits);
}

} // namespace

std::string Site::spelling() const {
  std::string text = opcode();
  for (const std::string& modifier : instruction_.modifiers) text += "." + modifier;
  return text;
}

void Site::refuse(const std::string& problem) const {
  throw Refusal(problem + " in '" + spelling() + "'");
}

void Site::checkAllUsed() const {
  if (!modifiers_.empty()) refuse("unknown or unsupported modifier '." + modifiers_.front() + "'");
  if (operandsUsed_ < operandCount()) refuse("too many operands");
  if (operandCount() > 0 && instruction_.operands[0].kind == Operand::Kind::Pair &&
      !secondResultWritten_)
    refuse("unexpected '|'");
}

std::string Site::takeOneOf(std::string_view choices) {
  const auto found = std::ranges::find_if(modifiers_, [&](const std::string& modifier) {
    return indexIn(choices, modifier).has_value();
  });
  if (found == modifiers_.end()) return {};
  std::string modifier = *found;
  modifiers_.erase(found);
  return modifier;
}

std::string Site::require(std::string_view choices) {
  std::string modifier = takeOneOf(choices);
  if (modifier.empty()) refuse("expected a modifier among (" + std::string(choices) + ")");
  return modifier;
}

unsigned Site::requireIndex(std::string_view choices) {
  return indexIn(choices, require(choices)).value_or(0);
}

std::optional<Type> Site::peekType() const {
  const auto found = std::ranges::find_if(modifiers_, namesType);
  return found == modifiers_.end() ? std::nullopt : typeNamed(*found);
}

Type Site::takeType(std::string_view choices) {
  const std::optional<Type> type = peekType();
  if (!type) refuse("expected a type among (" + std::string(choices) + ")");
  const auto found = std::ranges::find_if(modifiers_, namesType);
  if (!indexIn(choices, *found)) refuse("unsupported type '." + *found + "'");
  modifiers_.erase(found);
  return *type;
}

Space Site::takeSpace() {
  // A block is its own cluster, and constants lie in global memory.
  if (take("shared shared::cta shared::cluster")) return Space::Shared;
  if (take("global const")) return Space::Global;
  // Parameters are copied to local memory.
  if (builder().isWholeFunction() && take("param param::entry param::func")) return Space::Local;
  return take("local") ? Space::Local : Space::Generic;
}

const Operand& Site::operand(size_t index) {
  if (index >= operandCount()) refuse("too few operands");
  operandsUsed_ = std::max(operandsUsed_, index + 1);
  return instruction_.operands[index];
}

Value Site::read(const Operand& source, Type type) {
  switch (source.kind) {
  case Operand::Kind::Name: return readName(source, type);
  case Operand::Kind::Integer:
    if (type.isReal()) refuse("an integer constant where a floating-point one belongs");
    return builder().constant(type, type == kPredicate ? uint64_t{source.bits != 0} : source.bits);
  case Operand::Kind::Single:
  case Operand::Kind::Double: {
    const Value real =
        builder().constant(source.kind == Operand::Kind::Single ? kF32 : kF64, source.bits);
    if (type.bits < 32 || type.lanes != 1) refuse("a floating-point constant of the wrong width");
    return real.to(kF32.withBits(type.bits)).as(type);
  }
  case Operand::Kind::Vector: {
    const Type part = partType(source, type);
    Values parts;
    for (const Operand& element : source.elements) parts.push_back(read(element, part));
    return pack(parts).as(type);
  }
  default: refuse("expected a register or a constant");
  }
}

Value Site::readName(const Operand& source, Type type) {
  const Value value = readRegister(source);
  if (value.type().bits < type.bits) refuse(widthProblem(source, value.type(), type));
  const Value low = value.type().bits == type.bits ? value.as(type) : value.field(type, 0);
  if (source.negated && type == kPredicate) return ~low;
  if (source.negated && !selectors_) refuse("unexpected sign before '" + source.name + "'");
  if (source.bits == 0) return low;
  if (!type.isInteger()) refuse("unexpected offset after '" + source.name + "'");
  return low + source.bits;
}

std::string Site::registerName(const Operand& operand) const {
  if (selectors_ || operand.selector.empty()) return operand.name;
  return operand.name + "." + operand.selector;
}

Value Site::readRegister(const Operand& source) {
  const std::string name = registerName(source);
  if (const Register* found = body_.findRegister(name)) return builder().read(found->variable);
  if (const std::optional<Symbol> symbol = body_.findSymbol(name)) {
    const Value address = builder().address(symbol->pointer);
    return symbol->isShared ? address.to(kU32).to(kU64) : address;
  }
  if (const std::optional<Value> special = readSpecialRegister(builder(), name)) return *special;
  refuse("unknown or unsupported register '" + name + "'");
}

Values Site::readSeveral(size_t first, size_t count, Type type) {
  Values values;
  for (size_t i = 0; i < count; ++i) values.push_back(read(first + i, type));
  return values;
}

Type Site::partType(const Operand& vector, Type whole) const {
  const size_t count = vector.elements.size();
  if (!std::has_single_bit(count) || whole.bits < 8 * count) refuse("a vector of the wrong length");
  return kU32.withBits(whole.bits / count);
}

std::vector<Operand> Site::elements(size_t index, size_t count) {
  const Operand& whole = operand(index);
  if (whole.kind == Operand::Kind::Vector && whole.elements.size() == count) return whole.elements;
  if (count == 1) return {whole};
  if (whole.kind != Operand::Kind::Name || count > 4)
    refuse("expected a vector of " + std::to_string(count));
  std::vector<Operand> parts(count, whole);
  for (size_t i = 0; i < count; ++i) parts[i].selector = std::string_view("xyzw").substr(i, 1);
  return parts;
}

Values Site::readVector(size_t index, Type type, unsigned count) {
  Values values;
  for (const Operand& element : elements(index, count)) values.push_back(read(element, type));
  return values;
}

std::optional<uint64_t> Site::knownConstant(size_t index) {
  const Operand& source = operand(index);
  if (source.kind == Operand::Kind::Integer) return source.bits;
  const Register* found = body_.findRegister(source.name);
  return found != nullptr && source.bits == 0 ? found->initialConstant : std::nullopt;
}

uint64_t Site::readConstant(size_t index) {
  const std::optional<uint64_t> constant = knownConstant(index);
  if (!constant) refuse("operand " + std::to_string(index + 1) + " must be a constant");
  return *constant;
}

Pointer Site::readAddress(size_t index, Space space) {
  const Operand& address = operand(index);
  if (address.kind != Operand::Kind::Address || address.elements.size() != 1)
    refuse("expected an address in brackets");
  Operand base = address.elements.front();
  const uint64_t offset = base.kind == Operand::Kind::Name ? std::exchange(base.bits, 0) : 0;
  Pointer start;
  if (const std::optional<Symbol> symbol = body_.findSymbol(base.name))
    start = symbol->pointer;
  else if (space == Space::Shared)
    start = builder().sharedPointer(read(base, kU32));
  else if (space == Space::Global)
    start = builder().globalPointer(read(base, kU64));
  else
    start = builder().pointer(read(base, kU64));
  return builder().advance(start, builder().constant(kS64, offset));
}

void Site::write(size_t index, const Value& value) {
  const Operand& target = operand(index);
  write(target.kind == Operand::Kind::Pair ? target.elements.front() : target, value);
}

void Site::write(const Operand& target, const Value& value) {
  if (target.kind == Operand::Kind::Vector) {
    const Type part = partType(target, value.type());
    for (unsigned i = 0; i < target.elements.size(); ++i)
      write(target.elements[i], value.field(part, i));
    return;
  }
  if (target.kind != Operand::Kind::Name || target.negated || target.bits != 0)
    refuse("expected a register for the result");
  if (target.name == "_") return;
  Register* found = body_.findRegister(registerName(target));
  if (found == nullptr) refuse("unknown register '" + registerName(target) + "'");

  const Type type = found->variable.type;
  if (type.bits < value.type().bits) refuse(widthProblem(target, type, value.type()));
  found->initialConstant.reset();
  if (type.bits == value.type().bits)
    builder().write(found->variable, value);
  else
    builder().write(found->variable,
                    (value.type().isSigned() ? value : value.asUnsigned()).to(type.asUnsigned()));
}

void Site::writeVector(size_t index, const Values& values) {
  const std::vector<Operand> targets = elements(index, values.size());
  for (size_t i = 0; i < values.size(); ++i) write(targets[i], values[i]);
}

void Site::writeSecondResult(const std::function<Value()>& compute) {
  secondResultWritten_ = true;
  if (operand(0).kind == Operand::Kind::Pair) write(operand(0).elements.back(), compute());
}

} // namespace culantro::ptx
