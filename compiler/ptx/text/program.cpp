#include "compiler/ptx/text/program.h"

#include "compiler/ptx/text/lexer.h"

#include <cstring>
#include <set>

namespace culantro::ptx {
namespace {

using Linkage = Item::Linkage;

/// Lets a kernel read an array through any vector type, as it may on CUDA.
constexpr uint64_t kArrayAlignment = 16;

uint64_t alignmentOf(const Declaration& variable) {
  return std::max(variable.effectiveAlignment(),
                  variable.bytes() >= kArrayAlignment ? kArrayAlignment : 1);
}

uint64_t roundUp(uint64_t value, uint64_t step) { return (value + step - 1) / step * step; }

int strength(const Item& item) {
  if (!item.isDefined) return 0;
  return item.linkage == Linkage::Weak ? 1 : 2;
}

/// A variable's declaration. Only a literal's contents matter to the compiler.
std::string declarationOf(const Item& item) {
  static constexpr std::array kLinkages{"", ".extern ", ".weak ", ".visible "};
  const Declaration& variable = item.variable;
  std::string text = kLinkages.at(static_cast<size_t>(item.linkage)) + ("." + variable.space);
  if (variable.type.bits == 0) return text + " .texref " + item.name + ";";
  text += " .align " + std::to_string(variable.effectiveAlignment()) + " .b8 " + item.name + "[" +
          std::to_string(variable.bytes()) + "]";
  if (!item.isLiteral() || item.initialBytes.empty()) return text + ";";
  text += " = {";
  for (const unsigned char byte : item.initialBytes) text += std::to_string(byte) + ",";
  text.back() = '}';
  return text + ";";
}

} // namespace

Program::Program(std::string_view text, Dialect dialect) : outline_(parseOutline(text, dialect)) {
  link();
  if (dialect == Dialect::Module) layOutVariables();
}

void Program::link() {
  for (const Item& item : outline_.items) {
    // An alias has the linkage of the declaration before it.
    const Item* declared = lookUp(item.unit, item.name);
    const bool isLocal =
        (item.kind == Item::Kind::Alias && declared ? declared : &item)->linkage == Linkage::Local;
    const Item*& chosen = (isLocal ? localNames_[item.unit] : linkedNames_)[item.name];
    if (chosen && strength(*chosen) == 2 && strength(item) == 2)
      throw Refusal("'" + item.name + "' is defined twice", item.line);
    if (!chosen || strength(item) > strength(*chosen)) chosen = &item;
  }
  for (const Item& item : outline_.items)
    if (item.kind == Item::Kind::Kernel && isChosen(item)) kernels_.push_back(&item);
}

const Item* Program::lookUp(unsigned unit, std::string_view name) const {
  const Item* local = nullptr;
  if (const auto names = localNames_.find(unit); names != localNames_.end())
    if (const auto found = names->second.find(name); found != names->second.end())
      local = found->second;
  if (local && local->isDefined) return local;
  const auto linked = linkedNames_.find(name);
  return linked == linkedNames_.end() ? local : linked->second;
}

const Item* Program::find(unsigned unit, std::string_view name) const {
  const Item* item = lookUp(unit, name);
  if (!item || item->kind != Item::Kind::Alias) return item;
  item = lookUp(item->unit, item->aliasee);
  return item && item->isCode() ? item : nullptr;
}

bool Program::isChosen(const Item& item) const {
  return item.isDefined && lookUp(item.unit, item.name) == &item;
}

void Program::layOutVariables() {
  uint64_t end = 0;
  // Zeros go last, where the image need not store them.
  for (const bool isStored : {true, false}) {
    for (Item& item : outline_.items) {
      if (!item.isInDeviceMemory() || !isChosen(item) ||
          isStored == (item.initialBytes.empty() && item.addresses.empty()))
        continue;
      item.offset = roundUp(end, alignmentOf(item.variable));
      end = item.offset + item.variable.bytes();
      if (end > kMaxVariableBytes || (isStored && item.offset > kMaxTextBytes))
        throw Refusal("the module's variables are too large", item.line);
    }
  }
}

uint64_t Program::addressOf(const Item& function) {
  uint64_t hash = 0xcbf29ce484222325 + (function.linkage == Linkage::Local ? function.unit : 0);
  for (const unsigned char byte : function.name) hash = (hash ^ byte) * 0x100000001b3;
  // The low bits stay clear: a pointer to a member function keeps its "virtual" flag there.
  return ((hash ^ (hash >> 32)) << 4 | uint64_t{1} << 46) & ((uint64_t{1} << 47) - 1);
}

void Program::describeVariables(image::Image& image) const {
  std::string bytes;
  const auto write = [&](uint64_t offset, const void* data, size_t size) {
    bytes.resize(std::max(bytes.size(), offset + size));
    std::memcpy(&bytes[offset], data, size);
  };
  for (const Item& item : outline_.items) {
    if (!item.isInDeviceMemory() || !isChosen(item)) continue;
    const Declaration& variable = item.variable;
    image.variables.push_back(
        {item.name, item.offset, variable.bytes(), variable.space == "const"});
    // A 16-bit atomic touches its whole word.
    image.variableBytes = std::max(image.variableBytes, roundUp(item.offset + variable.bytes(), 4));
    image.variableAlignment = std::max(image.variableAlignment, alignmentOf(variable));
    if (!item.initialBytes.empty())
      write(item.offset, item.initialBytes.data(), item.initialBytes.size());
    for (const AddressSlot& slot : item.addresses) {
      const Item* target = find(item.unit, slot.name);
      if (!target || !(target->isCode() || (target->isInDeviceMemory() && target->isDefined)))
        throw Refusal("'" + slot.name + "' is no function or variable in device memory", item.line);
      const uint64_t address =
          slot.addend + (target->isCode() ? addressOf(*target) : target->offset);
      write(item.offset + slot.offset, &address, sizeof address);
      if (!target->isCode()) image.relocations.push_back(item.offset + slot.offset);
    }
  }
  if (!bytes.empty()) image.initialBytes = image::Packed::from(bytes);
}

Program::Mentions Program::mentionsOf(const Item& item) const {
  Mentions mentions;
  if (item.kind == Item::Kind::Alias)
    if (const Item* target = lookUp(item.unit, item.aliasee)) mentions.called.push_back(target);
  bool awaitsCallee = false;
  bool inList = false;
  for (Tokens tokens(item.body, item.bodyLine); !tokens.atEnd();) {
    const Token token = tokens.take();
    if (token.text == "(" || token.text == ")") inList = token.text == "(";
    if (token.kind != Token::Kind::Word) continue;
    const Item* named = lookUp(item.unit, token.text);
    if (awaitsCallee && !inList) {
      awaitsCallee = false;
      if (named && named->kind != Item::Kind::Variable)
        mentions.called.push_back(named);
      else
        mentions.callsIndirectly = true;
    } else if (named) {
      mentions.others.push_back(named);
    }
    if (token.text == "call") awaitsCallee = true;
  }
  return mentions;
}

const std::vector<const Item*>& Program::addressTakenFunctions() {
  if (addressTaken_) return *addressTaken_;
  std::set<const Item*> taken;
  for (const Item& item : outline_.items) {
    if (item.isAddressTaken) taken.insert(&item);
    for (const AddressSlot& slot : item.addresses) taken.insert(find(item.unit, slot.name));
    for (const Item* named : mentionsOf(item).others) taken.insert(find(item.unit, named->name));
  }
  std::erase_if(taken, [](const Item* item) {
    return !item || item->kind != Item::Kind::Function || !item->isDefined;
  });
  return addressTaken_.emplace(taken.begin(), taken.end());
}

std::string Program::excerpt(const Item& kernel) {
  std::set<const Item*> reached;
  std::set<const Item*> taken;
  for (std::vector<const Item*> pending{&kernel}; !pending.empty();) {
    const Item* item = pending.back();
    pending.pop_back();
    if (!reached.insert(item).second || (item->kind == Item::Kind::Kernel && item != &kernel))
      continue;
    const Mentions mentions = mentionsOf(*item);
    pending.insert(pending.end(), mentions.called.begin(), mentions.called.end());
    pending.insert(pending.end(), mentions.others.begin(), mentions.others.end());
    if (mentions.callsIndirectly && taken.empty())
      for (const Item* target : addressTakenFunctions())
        pending.push_back(*taken.insert(target).first);
  }

  std::string text = ".version 1.0 .target sm_" + std::to_string(architecture() / 10) + "\n";
  for (const Item* item : reached) {
    text += ".from " + std::to_string(item->unit) + " " + std::to_string(item->line) + " " +
            std::to_string(item->offset) + (taken.contains(item) ? " 1\n" : " 0\n");
    if (item->kind == Item::Kind::Variable) {
      text += declarationOf(*item);
    } else if (item->kind == Item::Kind::Kernel && item != &kernel) {
      // Only its address is wanted.
      text += (item->linkage == Linkage::Local ? ".entry " : ".extern .entry ") + item->name;
    } else {
      if (item->kind == Item::Kind::Alias && linkedNames_.contains(item->name)) text += ".visible ";
      text += item->text;
    }
    text += ";\n";
  }
  return text;
}

} // namespace culantro::ptx
