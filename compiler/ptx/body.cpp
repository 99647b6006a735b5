#include "compiler/ptx/body.h"

#include "compiler/ptx/instructions.h"

#include <llvm/ADT/STLExtras.h>

#include <charconv>

namespace culantro::ptx {

void Body::lower(std::span<const Statement> statements) {
  labels_.clear();
  collectLabels(statements, false);
  for (; !statements.empty(); statements = statements.subspan(1)) {
    try {
      lowerFirst(statements);
    } catch (const Refusal& refusal) {
      throw Refusal(refusal.what(), statements.front().line);
    }
  }
}

void Body::lowerFirst(std::span<const Statement> statements) {
  const auto& node = statements.front().node;
  if (const auto* instruction = std::get_if<Instruction>(&node)) {
    lowerInstruction(*instruction);
  } else if (const auto* declaration = std::get_if<Declaration>(&node)) {
    declare(*declaration);
  } else if (const auto* place = std::get_if<Label>(&node)) {
    builder_.place(label(place->name));
  } else if (std::holds_alternative<TargetList>(node)) {
    // Noted with the labels.
  } else if (std::holds_alternative<ScopeStart>(node)) {
    scopes_.emplace_back();
    collectLabels(statements.subspan(1), true);
  } else {
    if (scopes_.size() == 1) throw Refusal("unmatched '}'");
    scopes_.pop_back();
    if (labels_.size() > 1) labels_.pop_back();
  }
}

void Body::lowerInstruction(const Instruction& instruction) {
  Site site(*this, instruction);
  const Lowering lowering = findLowering(site);
  if (lowering == nullptr)
    throw Refusal("unknown or unsupported instruction '" + site.spelling() + "'");
  if (instruction.guard.name.empty())
    lowering(site);
  else
    builder_.when(site.guard(), [&] { lowering(site); });
  site.checkAllUsed();
}

void Body::declare(const Declaration& declaration) {
  const Type type = declaration.type;
  if (type.bits == 0) throw Refusal("texture and surface references are not supported");
  if (declaration.space != "reg") {
    if (surroundings_ == nullptr)
      throw Refusal("unsupported directive '." + declaration.space + "'");
    if (declaration.count != 0) throw Refusal("only registers can be declared with '<count>'");
    defineSymbol(declaration.name, surroundings_->declareVariable(declaration));
  } else if (!declaration.dimensions.empty()) {
    throw Refusal("register '" + declaration.name + "' cannot be an array");
  } else if (declaration.count != 0) {
    scopes_.back().families[declaration.name] = {type, declaration.count};
  } else if (declaration.components == 1) {
    scopes_.back().registers[declaration.name] = {builder_.variable(type)};
  } else {
    for (const char axis : std::string_view("xyzw").substr(0, declaration.components))
      scopes_.back().registers[declaration.name + "." + axis] = {builder_.variable(type)};
  }
}

// A branch may go forward, so a scope's labels are made when it opens.
void Body::collectLabels(std::span<const Statement> statements, bool stopAtScopeEnd) {
  auto& labels = labels_.emplace_back();
  unsigned depth = 0;
  for (const Statement& statement : statements) {
    if (std::holds_alternative<ScopeStart>(statement.node)) ++depth;
    if (std::holds_alternative<ScopeEnd>(statement.node)) {
      if (depth == 0 && stopAtScopeEnd) return;
      if (depth > 0) --depth;
    }
    if (const auto* list = std::get_if<TargetList>(&statement.node); list && depth == 0)
      targetLists_[list->name] = list->targets;
    const auto* label = std::get_if<Label>(&statement.node);
    if (label != nullptr && depth == 0 && !labels.emplace(label->name, builder_.newLabel()).second)
      throw Refusal("label '" + label->name + "' is defined twice", statement.line);
  }
}

llvm::BasicBlock* Body::label(const std::string& name) const {
  for (const auto& scope : llvm::reverse(labels_))
    if (const auto found = scope.find(name); found != scope.end()) return found->second;
  throw Refusal("label '" + name + "' is not defined" +
                (surroundings_ != nullptr ? "" : " in this asm statement"));
}

const std::vector<std::string>& Body::targets(const std::string& name) const {
  const auto found = targetLists_.find(name);
  if (found == targetLists_.end()) throw Refusal("'" + name + "' is not a list of targets");
  return found->second;
}

std::optional<Symbol> Body::findSymbol(const std::string& name) {
  if (surroundings_ == nullptr || findRegister(name) != nullptr) return std::nullopt;
  for (const Scope& scope : llvm::reverse(scopes_))
    if (const auto found = scope.symbols.find(name); found != scope.symbols.end())
      return found->second;
  return surroundings_->findSymbol(name);
}

Register* Body::findRegister(const std::string& name) {
  if (const auto found = operands_.find(name); found != operands_.end()) return &found->second;
  for (Scope& scope : llvm::reverse(scopes_))
    if (Register* found = findIn(scope, name)) return found;
  return nullptr;
}

Register* Body::findIn(Scope& scope, const std::string& name) {
  if (const auto found = scope.registers.find(name); found != scope.registers.end())
    return &found->second;
  const size_t stem = name.find_last_not_of("0123456789") + 1;
  const auto family = scope.families.find(name.substr(0, stem));
  if (family == scope.families.end()) return nullptr;
  const auto [type, count] = family->second;
  uint64_t index = count;
  std::from_chars(name.data() + stem, name.data() + name.size(), index);
  if (index >= count) return nullptr;
  return &(scope.registers[name] = {builder_.variable(type)});
}

const Variable& Body::carry() {
  if (!carry_) carry_ = builder_.variable(kPredicate);
  return *carry_;
}

Value Body::readCarry() { return builder_.read(carry()); }

void Body::writeCarry(const Value& carry) {
  carryWritten_ = true;
  builder_.write(this->carry(), carry);
}

} // namespace culantro::ptx
