#include "compiler/opencl/statements.h"

#include "compiler/opencl/instruction_printer.h"
#include "compiler/passes/support.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace culantro::opencl {
namespace {

/// How many instructions one statement may hold and stay readable.
constexpr unsigned kMostInlined = 5;

/// Written out wherever it is used, so it never has a statement of its own.
bool isAbsorbed(const Instruction& instruction) {
  return all_of(instruction.users(), [&](const User* user) {
    if (isa<InsertElementInst>(instruction)) return isa<InsertElementInst, ShuffleVectorInst>(user);
    return isa<LoadInst, StoreInst>(user) && indexesArray(*cast<Instruction>(user), instruction) &&
           instruction.hasOneUse() &&
           cast<Instruction>(user)->getParent() == instruction.getParent();
  });
}

/// Whether a user that is not its neighbour may write out `instruction`'s operands.
bool lendsOperands(const Instruction& instruction) {
  return any_of(instruction.users(), [&](const User* user) {
    return isa<LoadInst, StoreInst>(user) && indexesArray(*cast<Instruction>(user), instruction);
  });
}

} // namespace

std::string Names::fresh(StringRef hint) {
  // LLVM adds suffixes after a dot, and numbers, as it copies a value.
  hint = hint.drop_until(isAlpha).take_while([](char c) { return isAlnum(c) || c == '_'; });
  std::string stem = hint.rtrim("_0123456789").take_front(32).str();
  if (stem.empty()) stem = "t";
  stem[0] = toLower(stem[0]);
  return stem + "_" + utostr(++counts_[stem]);
}

void Statements::bind(const Value* value, std::string text) {
  variables_[value] = {{std::move(text), value->getType()}};
}

Expression Statements::expression(const Value* value) {
  if (const auto* constant = dyn_cast<Constant>(value)) return literal(constant);
  if (inlined_.contains(value)) return print(*cast<Instruction>(value));
  if (!variables_.contains(value)) { // A phi, met for the first time.
    bind(value, names_.fresh(value->getName()));
    topDeclarations_.push_back(typeName(value->getType()) + " " + variables_[value].name.text);
  }
  Variable& variable = variables_[value];
  if (variable.scope != 0 && !is_contained(scopes_, variable.scope)) {
    topDeclarations_.push_back(std::exchange(lines_[variable.line].type, "") + " " +
                               variable.name.text);
    variable.scope = 0;
  }
  return variable.name;
}

void Statements::line(std::string text) { lines_.push_back({std::move(text), depth()}); }

void Statements::open(const std::string& header) {
  line(header.empty() ? "{" : header + " {");
  scopes_.push_back(++scopeCount_);
}

void Statements::close(const std::string& next) {
  scopes_.pop_back();
  if (next.empty())
    line("}");
  else
    open("} " + next);
}

void Statements::label(const BasicBlock* block) {
  lines_.push_back({.depth = depth(), .isLabel = true, .labelled = block});
}

const std::string& Statements::labelName(const BasicBlock* block) {
  std::string& name = labels_[block];
  if (name.empty()) name = block ? names_.fresh(block->getName()) : "done";
  return name;
}

void Statements::goTo(const BasicBlock* block) { line("goto " + labelName(block) + ";"); }

Expression Statements::print(const Instruction& instruction) {
  return printInstruction(instruction, [&](const Value* value) { return expression(value); });
}

Expression Statements::declare(const Value& value, const Expression& initial) {
  const Sign sign = initial.sign == Sign::Loose ? Sign::Unsigned : initial.sign;
  Expression name{names_.fresh(value.getName()), value.getType(), sign};
  lines_.push_back({name.text + " = " + initial.text + ";", depth(), typeName(name.type, sign)});
  return name;
}

/// A value with one use, in its own block, is written into that use, unless it would then read
/// memory after a later write.
void Statements::chooseInlined(const BasicBlock& block) {
  DenseMap<const Value*, unsigned> writesBefore;
  unsigned writes = 0;
  for (const Instruction& instruction : block) {
    writesBefore[&instruction] = writes;
    if (instruction.mayHaveSideEffects()) ++writes;
  }
  DenseMap<const Value*, const Instruction*> statementOf;
  DenseMap<const Instruction*, unsigned> sizes;
  for (const Instruction& instruction : reverse(block)) {
    statementOf[&instruction] = &instruction;
    if (isa<PHINode>(instruction) || instruction.use_empty() || instruction.mayHaveSideEffects() ||
        variables_.contains(&instruction))
      continue;
    const auto* user = cast<Instruction>(instruction.user_back());
    if (!isAbsorbed(instruction)) {
      if (!instruction.hasOneUse() || user->getParent() != &block || isa<PHINode>(user) ||
          repeatsOperand(*user, instruction) || isa<InsertElementInst>(instruction) ||
          (lendsOperands(*user) && !isAbsorbed(*user)))
        continue;
      const Instruction* statement = statementOf[user];
      if (instruction.mayReadFromMemory() && writesBefore[&instruction] != writesBefore[statement])
        continue;
      if (!isa<CastInst>(instruction) && ++sizes[statement] > kMostInlined) continue;
    }
    inlined_.insert(&instruction);
    if (user->getParent() == &block) statementOf[&instruction] = statementOf[user];
  }
}

void Statements::addCode(const BasicBlock& block) {
  chooseInlined(block);
  for (const Instruction& instruction : block) {
    if (isa<PHINode>(instruction) || instruction.isTerminator() ||
        inlined_.contains(&instruction) || variables_.contains(&instruction))
      continue;
    const Expression value = print(instruction);
    if (instruction.use_empty()) {
      line(value.text + ";");
      continue;
    }
    Expression name = declare(instruction, value);
    variables_[&instruction] = {std::move(name), lines_.size() - 1,
                                scopes_.empty() ? 0 : scopes_.back()};
  }
}

void Statements::addPhiCopies(const BasicBlock& from, const BasicBlock& to) {
  // The copies happen at once, so a phi that feeds another is read before any is written.
  SmallVector<std::pair<const PHINode*, Expression>> copies;
  for (const PHINode& phi : to.phis()) {
    const Value* source = phi.getIncomingValueForBlock(&from);
    if (source == &phi) continue;
    const auto* sibling = dyn_cast<PHINode>(source);
    const Expression value = expression(source);
    copies.emplace_back(&phi,
                        sibling && sibling->getParent() == &to ? declare(*source, value) : value);
  }
  for (const auto& [phi, value] : copies) line(expression(phi).text + " = " + value.text + ";");
}

std::string Statements::render() const {
  std::string text;
  for (const std::string& declaration : topDeclarations_) text += "  " + declaration + ";\n";
  for (const Line& line : lines_) {
    const std::string indent(2 * line.depth, ' ');
    if (!line.isLabel)
      text += indent + "  " + (line.type.empty() ? "" : line.type + " ") + line.text + "\n";
    else if (const auto name = labels_.find(line.labelled); name != labels_.end())
      text += indent + name->second + ":;\n";
  }
  return text;
}

} // namespace culantro::opencl
