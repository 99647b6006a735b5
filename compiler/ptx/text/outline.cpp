#include "compiler/ptx/text/outline.h"

#include "compiler/ptx/text/parser.h"

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

namespace culantro::ptx {
namespace {

using Kind = Token::Kind;

/// Fills a variable's initial bytes from what follows its `=`.
class InitialiserParser {
public:
  InitialiserParser(Tokens& tokens, Item& item)
      : tokens_(tokens), item_(item), type_(item.variable.type),
        lengths_(item.variable.dimensions) {
    if (item.variable.components > 1) lengths_.push_back(item.variable.components);
  }

  void run() {
    if (type_.bits < 8 || type_.bits > 64) refuse("cannot have an initialiser");
    const uint64_t count = list(0, 0);
    if (!lengths_.empty() && lengths_.front() == 0) item_.variable.dimensions.front() = count;
  }

private:
  [[noreturn]] void refuse(const std::string& problem) {
    throw Refusal("'" + item_.name + "' " + problem, tokens_.peek().line);
  }

  /// Returns how many elements were given.
  uint64_t list(size_t level, uint64_t offset) {
    if (level == lengths_.size()) {
      scalar(offset);
      return 1;
    }
    uint64_t stride = type_.bits / 8;
    for (size_t inner = level + 1; inner < lengths_.size(); ++inner) stride *= lengths_[inner];
    tokens_.expect("{");
    uint64_t count = 0;
    if (tokens_.accept("}")) return count;
    do {
      if (count == lengths_[level] && (count != 0 || level != 0))
        refuse("has too many initialisers");
      list(level + 1, offset + (stride * count++));
    } while (tokens_.accept(","));
    tokens_.expect("}");
    return count;
  }

  void scalar(uint64_t offset) {
    if (offset > kMaxTextBytes) refuse("has too large an initialiser");
    if (tokens_.peek().kind == Kind::Integer && tokens_.peek(1).text == "(") {
      maskedByte(offset);
    } else if (tokens_.peek().kind == Kind::Word) {
      if (type_.bits != 64) refuse("is too narrow for an address");
      item_.addresses.push_back(address(offset));
    } else {
      write(offset, bitsOf(parseOperand(tokens_)));
    }
  }

  uint64_t bitsOf(const Operand& number) {
    double real = 0;
    switch (number.kind) {
    case Operand::Kind::Integer:
      if (type_.kind != Type::Kind::Float) return number.bits;
      real = static_cast<double>(static_cast<int64_t>(number.bits));
      break;
    case Operand::Kind::Single:
      if (type_.bits == 32) return number.bits;
      real = std::bit_cast<float>(static_cast<uint32_t>(number.bits));
      break;
    case Operand::Kind::Double: real = std::bit_cast<double>(number.bits); break;
    default: refuse("needs a number here");
    }
    if (type_.bits < 32) refuse("needs an integer here");
    return type_.bits == 64 ? std::bit_cast<uint64_t>(real)
                            : std::bit_cast<uint32_t>(static_cast<float>(real));
  }

  AddressSlot address(uint64_t offset) {
    const bool wrapped = tokens_.peek(1).text == "(" && tokens_.accept("generic");
    if (wrapped) tokens_.expect("(");
    AddressSlot slot{offset, std::string(tokens_.expect(Kind::Word, "a name").text)};
    if (wrapped) tokens_.expect(")");
    if (tokens_.peek().text == "+" || tokens_.peek().text == "-")
      slot.addend = parseConstant(tokens_);
    return slot;
  }

  /// A packed struct holds an address as `0xFF(a), 0xFF00(a)` and so on.
  void maskedByte(uint64_t offset) {
    const unsigned shift = std::countr_zero(tokens_.take().bits) & 63;
    tokens_.expect("(");
    if (tokens_.peek().kind != Kind::Word) {
      write(offset, (parseConstant(tokens_) >> shift) & 0xFF);
    } else if (AddressSlot slot = address(offset); shift == 0) {
      item_.addresses.push_back(std::move(slot));
    } else if (item_.addresses.empty() || item_.addresses.back().offset + (shift / 8) != offset) {
      refuse("holds a part of an address");
    }
    tokens_.expect(")");
  }

  void write(uint64_t offset, uint64_t bits) {
    if (bits == 0) return;
    item_.initialBytes.resize(offset + (type_.bits / 8));
    std::memcpy(&item_.initialBytes[offset], &bits, type_.bits / 8);
  }

  Tokens& tokens_;
  Item& item_;
  Type type_;
  std::vector<uint64_t> lengths_;
};

class OutlineParser {
public:
  OutlineParser(std::string_view text, Dialect dialect) : tokens_(text), dialect_(dialect) {}

  Outline run() {
    if (tokens_.peek().text != ".version") tokens_.expected("'.version'");
    while (!tokens_.atEnd()) directive();
    return std::move(outline_);
  }

private:
  uint64_t number() { return tokens_.expect(Kind::Integer, "a number").bits; }
  std::string name() { return std::string(tokens_.expect(Kind::Word, "a name").text); }

  void directive() {
    if (tokens_.accept(";") || skipAnnotation(tokens_)) return;
    if (tokens_.accept(".version")) {
      header();
    } else if (tokens_.accept(".section")) {
      tokens_.take();
      tokens_.takeBlock();
    } else if (dialect_ == Dialect::Excerpt && tokens_.accept(".from")) {
      Item origin{.unit = static_cast<unsigned>(number())};
      const auto line = static_cast<unsigned>(number());
      origin.offset = number();
      origin.isAddressTaken = number() != 0;
      tokens_.renumber(line);
      item(origin);
    } else {
      item({.unit = units_});
    }
  }

  void header() {
    ++units_;
    const auto version = std::bit_cast<double>(tokens_.expect(Kind::Double, "a version").bits);
    outline_.version =
        std::max<unsigned>(outline_.version, std::lround(std::min(version, 1e3) * 10));
    tokens_.expect(".target");
    do {
      const std::string target = name();
      unsigned number = 0;
      if (target.starts_with("sm_") || target.starts_with("compute_"))
        std::from_chars(&target[target.find('_') + 1], &target[target.size()], number);
      outline_.architecture = std::max(outline_.architecture, number * 10);
    } while (tokens_.accept(","));
    const unsigned line = tokens_.peek().line;
    if (tokens_.accept(".address_size") && number() != 64)
      throw Refusal("only '.address_size 64' is supported", line);
  }

  Item::Linkage linkage() {
    if (tokens_.accept(".visible")) return Item::Linkage::Visible;
    if (tokens_.accept(".weak") || tokens_.accept(".common")) return Item::Linkage::Weak;
    return tokens_.accept(".extern") ? Item::Linkage::Extern : Item::Linkage::Local;
  }

  void item(Item item) {
    const Token first = tokens_.peek();
    if (first.kind != Kind::Dotted) tokens_.expected("a directive");
    item.line = first.line;
    item.linkage = linkage();
    if (tokens_.accept(".entry")) {
      function(item, Item::Kind::Kernel);
    } else if (tokens_.accept(".func")) {
      function(item, Item::Kind::Function);
    } else if (tokens_.accept(".alias")) {
      alias(item);
    } else {
      variables(item);
      return;
    }
    item.text = tokens_.textFrom(first);
    outline_.items.push_back(std::move(item));
  }

  void alias(Item& item) {
    item.kind = Item::Kind::Alias;
    item.isDefined = true;
    item.name = name();
    tokens_.expect(",");
    item.aliasee = name();
    tokens_.expect(";");
  }

  void function(Item& item, Item::Kind kind) {
    item.kind = kind;
    if (kind == Item::Kind::Function) item.signature.results = parseParameters(tokens_);
    item.name = name();
    item.signature.parameters = parseParameters(tokens_);
    while (tokens_.peek().kind == Kind::Dotted && !atItem())
      if (!skipAnnotation(tokens_)) tuningDirective(item);
    if (tokens_.accept(";") || atItem()) return;
    item.isDefined = true;
    item.bodyLine = tokens_.peek().line;
    item.body = tokens_.takeBlock();
  }

  /// A declaration needs no semicolon.
  bool atItem() {
    const std::string_view next = tokens_.peek().text;
    return next == ".visible" || next == ".weak" || next == ".extern" || next == ".func" ||
           next == ".entry" || next == ".global" || next == ".const" || next == ".shared";
  }

  void tuningDirective(Item& item) {
    const std::string_view word = tokens_.take().text;
    uint64_t product = 1;
    if (tokens_.peek().kind == Kind::Integer) {
      do product = std::min<uint64_t>(product * std::min<uint64_t>(number(), 1024), 1024);
      while (tokens_.accept(","));
    }
    if (word == ".maxntid" || word == ".reqntid") item.maxThreads = product;
    if (word == ".minnctapersm") item.minBlocks = product;
    if (word == ".explicitcluster" || word == ".blocksareclusters" ||
        (word == ".reqnctapercluster" && product != 1))
      item.clusterDirective = word;
  }

  void variables(const Item& shared) {
    const Declaration head = parseDeclarationHead(tokens_);
    if (head.space == "reg" || head.space == "param")
      throw Refusal("'." + head.space + "' outside a function is not supported", shared.line);
    do {
      Item& item = outline_.items.emplace_back(shared);
      item.variable = parseDeclarator(tokens_, head);
      item.name = item.variable.name;
      item.isDefined = item.linkage != Item::Linkage::Extern;
      if (item.isInDeviceMemory() && tokens_.accept("=")) InitialiserParser(tokens_, item).run();
      for (const AddressSlot& slot : item.addresses)
        if (slot.offset + sizeof(uint64_t) > item.variable.bytes())
          throw Refusal("'" + item.name + "' holds a part of an address", item.line);
    } while (tokens_.accept(","));
    tokens_.expect(";");
  }

  Tokens tokens_;
  Dialect dialect_;
  Outline outline_;
  unsigned units_ = 0;
};

} // namespace

bool Item::isLiteral() const {
  return isInDeviceMemory() && linkage == Linkage::Local && addresses.empty() &&
         variable.type.bits == 8 && variable.bytes() <= 1 << 16 &&
         (name.starts_with("$str") || name.starts_with("_$_str") || name.starts_with("__unnamed_"));
}

Outline parseOutline(std::string_view text, Dialect dialect) {
  if (text.size() > kMaxTextBytes)
    throw Refusal("the module is larger than " + std::to_string(kMaxTextBytes >> 20) + " MiB");
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return OutlineParser(text, dialect).run();
}

} // namespace culantro::ptx
