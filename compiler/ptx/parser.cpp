#include "compiler/ptx/parser.h"

#include "compiler/ptx/lexer.h"

#include <array>

namespace culantro::ptx {
namespace {

struct BinaryOperator {
  std::string_view text;
  int precedence;
  uint64_t (*apply)(uint64_t, uint64_t);
};

int64_t asSigned(uint64_t bits) { return static_cast<int64_t>(bits); }

uint64_t divide(uint64_t a, uint64_t b) {
  if (b == 0) throw Refusal("division by zero in a constant");
  return asSigned(b) == -1 ? -a : static_cast<uint64_t>(asSigned(a) / asSigned(b));
}

constexpr auto kBinaryOperators = std::to_array<BinaryOperator>({
    {"|", 1, [](uint64_t a, uint64_t b) { return a | b; }},
    {"^", 2, [](uint64_t a, uint64_t b) { return a ^ b; }},
    {"&", 3, [](uint64_t a, uint64_t b) { return a & b; }},
    {"<<", 4, [](uint64_t a, uint64_t b) { return a << (b & 63); }},
    {">>", 4, [](uint64_t a, uint64_t b) -> uint64_t { return asSigned(a) >> (b & 63); }},
    {"+", 5, [](uint64_t a, uint64_t b) { return a + b; }},
    {"-", 5, [](uint64_t a, uint64_t b) { return a - b; }},
    {"*", 6, [](uint64_t a, uint64_t b) { return a * b; }},
    {"/", 6, divide},
    {"%", 6, [](uint64_t a, uint64_t b) { return a - (divide(a, b) * b); }},
});

/// Keeps hostile nesting from overflowing the stack.
constexpr unsigned kMaxDepth = 64;
constexpr std::string_view kWarpSize = "WARP_SZ";

class Parser {
public:
  explicit Parser(std::string_view source) : tokens_(tokenize(source)) {}

  std::vector<Statement> statements() {
    std::vector<Statement> body;
    while (peek().kind != Token::Kind::End) statement(body);
    return body;
  }

private:
  [[nodiscard]] const Token& peek(size_t ahead = 0) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
  }

  [[nodiscard]] bool atName(size_t ahead = 0) const {
    return peek(ahead).kind == Token::Kind::Word && peek(ahead).text != kWarpSize;
  }

  bool accept(std::string_view text) {
    if (peek().text != text) return false;
    ++position_;
    return true;
  }

  [[noreturn]] void expected(const std::string& what) const {
    const bool atEnd = peek().kind == Token::Kind::End;
    throw Refusal("expected " + what +
                      (atEnd ? " at the end" : " before '" + std::string(peek().text) + "'"),
                  peek().line);
  }

  void expect(std::string_view text) {
    if (!accept(text)) expected("'" + std::string(text) + "'");
  }

  const Token& expect(Token::Kind kind, const char* what) {
    if (peek().kind != kind) expected(what);
    return tokens_[position_++];
  }

  std::string name() { return std::string(expect(Token::Kind::Word, "a name").text); }

  std::string dotted() {
    return std::string(expect(Token::Kind::Dotted, "a modifier").text.substr(1));
  }

  std::vector<std::string> modifiers() {
    std::vector<std::string> list;
    while (peek().kind == Token::Kind::Dotted) list.push_back(dotted());
    return list;
  }

  void statement(std::vector<Statement>& body) {
    const unsigned line = peek().line;
    if (accept(";")) return;
    if (accept("{")) {
      body.push_back({ScopeStart{}, line});
    } else if (accept("}")) {
      body.push_back({ScopeEnd{}, line});
    } else if (accept(".pragma")) {
      do expect(Token::Kind::String, "a string");
      while (accept(","));
      expect(";");
    } else if (peek().kind == Token::Kind::Dotted) {
      declarations(body);
    } else if (atName() && peek(1).text == ":") {
      body.push_back({Label{name()}, line});
      expect(":");
    } else {
      body.push_back({instruction(), line});
    }
  }

  void declarations(std::vector<Statement>& body) {
    const unsigned line = peek().line;
    Declaration declaration{.space = dotted(), .modifiers = modifiers()};
    if (declaration.space != "reg")
      throw Refusal("unsupported directive '." + declaration.space + "'", line);
    do {
      declaration.name = name();
      declaration.count = 0;
      if (accept("<")) {
        declaration.count = expect(Token::Kind::Integer, "a count").bits;
        expect(">");
      }
      body.push_back({declaration, line});
    } while (accept(","));
    expect(";");
  }

  Instruction instruction() {
    Instruction result;
    if (accept("@")) {
      result.guard.negated = accept("!");
      result.guard.name = name();
    }
    result.opcode = expect(Token::Kind::Word, "an instruction").text;
    result.modifiers = modifiers();
    result.operands = operandsUntil(";", 0);
    return result;
  }

  std::vector<Operand> operandsUntil(std::string_view closer, unsigned depth) {
    std::vector<Operand> list;
    if (accept(closer)) return list;
    do {
      list.push_back(operand(depth));
      if (accept("|"))
        list.back() = {.kind = Operand::Kind::Pair, .elements = {list.back(), operand(depth)}};
    } while (accept(","));
    expect(closer);
    return list;
  }

  void limit(unsigned depth) const {
    if (depth > kMaxDepth) throw Refusal("operand nested too deeply", peek().line);
  }

  Operand operand(unsigned depth) {
    limit(depth);
    if (accept("{"))
      return {.kind = Operand::Kind::Vector, .elements = operandsUntil("}", depth + 1)};
    if (accept("["))
      return {.kind = Operand::Kind::Address, .elements = operandsUntil("]", depth + 1)};
    if ((atName(1) || peek(1).text == ")") && accept("("))
      return {.kind = Operand::Kind::List, .elements = operandsUntil(")", depth + 1)};

    const size_t signs = peek().text == "-" || peek().text == "!" ? 1 : 0;
    if (atName(signs)) return namedOperand(depth);
    if (peek(signs).kind == Token::Kind::Single || peek(signs).kind == Token::Kind::Double)
      return realOperand();
    return {.kind = Operand::Kind::Integer, .bits = constant(0, depth)};
  }

  Operand namedOperand(unsigned depth) {
    Operand result;
    result.negated = accept("!") || accept("-");
    result.name = name();
    if (peek().kind == Token::Kind::Dotted) result.selector = dotted();
    if (peek().text == "+" || peek().text == "-") result.bits = constant(0, depth);
    return result;
  }

  Operand realOperand() {
    const uint64_t minus = accept("-") ? 1 : 0;
    if (peek().kind == Token::Kind::Single)
      return {.kind = Operand::Kind::Single, .bits = tokens_[position_++].bits ^ (minus << 31)};
    return {.kind = Operand::Kind::Double,
            .bits = expect(Token::Kind::Double, "a number").bits ^ (minus << 63)};
  }

  /// An integer expression whose operators bind tighter than `precedence`.
  uint64_t constant(int precedence, unsigned depth) {
    uint64_t value = unaryConstant(depth);
    while (const BinaryOperator* binary = acceptOperator(precedence))
      value = binary->apply(value, constant(binary->precedence, depth));
    return value;
  }

  const BinaryOperator* acceptOperator(int precedence) {
    for (const BinaryOperator& binary : kBinaryOperators)
      if (binary.precedence > precedence && accept(binary.text)) return &binary;
    return nullptr;
  }

  uint64_t unaryConstant(unsigned depth) {
    limit(depth);
    if (accept("+")) return unaryConstant(depth + 1);
    if (accept("-")) return -unaryConstant(depth + 1);
    if (accept("~")) return ~unaryConstant(depth + 1);
    if (accept("!")) return unaryConstant(depth + 1) == 0 ? 1 : 0;
    if (accept(kWarpSize)) return 32;
    if (!accept("(")) return expect(Token::Kind::Integer, "an operand").bits;
    const uint64_t value = constant(0, depth + 1);
    expect(")");
    return value;
  }

  std::vector<Token> tokens_;
  size_t position_ = 0;
};

} // namespace

std::vector<Statement> parseStatements(std::string_view source) {
  return Parser(source).statements();
}

} // namespace culantro::ptx
