#include "compiler/ptx/text/parser.h"

#include <array>
#include <bit>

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

constexpr std::string_view kWarpSize = "WARP_SZ";

class Parser {
public:
  explicit Parser(Tokens& tokens) : tokens_(tokens) {}

  std::vector<Statement> statements() {
    std::vector<Statement> body;
    while (!tokens_.atEnd()) statement(body);
    return body;
  }

  Operand operand() { return operand(0); }
  uint64_t constant() { return constant(0, 0); }

private:
  const Token& peek(size_t ahead = 0) { return tokens_.peek(ahead); }
  bool accept(std::string_view text) { return tokens_.accept(text); }
  void expect(std::string_view text) { tokens_.expect(text); }
  Token expect(Token::Kind kind, const char* what) { return tokens_.expect(kind, what); }

  bool atName(size_t ahead = 0) {
    return peek(ahead).kind == Token::Kind::Word && peek(ahead).text != kWarpSize;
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
    if (accept(";") || skipAnnotation(tokens_)) return;
    if (accept("{")) {
      body.push_back({ScopeStart{}, line});
    } else if (accept("}")) {
      body.push_back({ScopeEnd{}, line});
    } else if (peek().kind == Token::Kind::Dotted) {
      const Declaration head = parseDeclarationHead(tokens_);
      do body.push_back({parseDeclarator(tokens_, head), line});
      while (accept(","));
      expect(";");
    } else if (atName() && peek(1).text == ":") {
      body.push_back(labelled());
    } else {
      body.push_back({instruction(), line});
    }
  }

  Statement labelled() {
    const unsigned line = peek().line;
    TargetList list{name()};
    expect(":");
    if (accept(".callprototype")) {
      // A call's own operands say as much.
      parseParameters(tokens_);
      expect("_");
      parseParameters(tokens_);
      while (peek().kind == Token::Kind::Dotted || peek().kind == Token::Kind::Integer)
        tokens_.take();
    } else if (accept(".branchtargets") || accept(".calltargets")) {
      do list.targets.push_back(name());
      while (accept(","));
    } else {
      return {Label{list.name}, line};
    }
    expect(";");
    return {list, line};
  }

  Instruction instruction() {
    Instruction result;
    if (accept("@")) {
      result.guard.negated = accept("!");
      result.guard.name = name();
    }
    result.opcode = expect(Token::Kind::Word, "an instruction").text;
    result.modifiers = modifiers();
    isCall_ = result.opcode == "call";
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

  void limit(unsigned depth) {
    if (depth > kMaxDepth) throw Refusal("operand nested too deeply", peek().line);
  }

  Operand operand(unsigned depth) {
    limit(depth);
    if (accept("{"))
      return {.kind = Operand::Kind::Vector, .elements = operandsUntil("}", depth + 1)};
    if (accept("["))
      return {.kind = Operand::Kind::Address, .elements = operandsUntil("]", depth + 1)};
    if (peek().text == "(" && (isCall_ || atName(1) || peek(1).text == ")") && accept("("))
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
      return {.kind = Operand::Kind::Single, .bits = tokens_.take().bits ^ (minus << 31)};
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

  Tokens& tokens_;
  /// Then a parenthesis opens a list, even before a number.
  bool isCall_ = false;
};

uint64_t parseAlignment(Tokens& tokens) {
  const Token number = tokens.expect(Token::Kind::Integer, "an alignment");
  if (!std::has_single_bit(number.bits) || number.bits > kMaxAlignment)
    throw Refusal("an alignment must be a power of two up to " + std::to_string(kMaxAlignment),
                  number.line);
  return number.bits;
}

void parseAttribute(Tokens& tokens, Declaration& declaration) {
  tokens.expect("(");
  if (!tokens.accept(".managed")) tokens.expected("'.managed'");
  declaration.isManaged = true;
  tokens.expect(")");
}

bool acceptSpace(Tokens& tokens) {
  for (const char* space : {".reg", ".param", ".local", ".shared", ".global", ".const", ".tex"})
    if (tokens.accept(space)) return true;
  return false;
}

} // namespace

std::vector<Statement> parseStatements(std::string_view source, unsigned firstLine) {
  Tokens tokens(source, firstLine);
  return Parser(tokens).statements();
}

Declaration parseDeclarationHead(Tokens& tokens) {
  const Token space = tokens.peek();
  if (!acceptSpace(tokens))
    throw Refusal("unsupported directive '" + std::string(space.text) + "'", space.line);
  Declaration head{.space = std::string(space.text.substr(1))};
  bool typed = false;
  while (tokens.peek().kind == Token::Kind::Dotted) {
    const std::string_view word = tokens.take().text.substr(1);
    if (word == "align") {
      head.alignment = parseAlignment(tokens);
    } else if (word == "attribute") {
      parseAttribute(tokens, head);
    } else if (word == "ptr") {
      // What follows describes the memory that the parameter points to.
      acceptSpace(tokens);
      if (tokens.accept(".align")) parseAlignment(tokens);
    } else if (word == "v2" || word == "v4") {
      head.components = word.back() - '0';
    } else if (const std::optional<Type> type = typeNamed(word);
               type || word == "texref" || word == "surfref" || word == "samplerref") {
      head.type = type.value_or(Type{});
      typed = true;
    } else {
      throw Refusal("unsupported type '." + std::string(word) + "'", space.line);
    }
  }
  if (!typed) tokens.expected("a type");
  return head;
}

Declaration parseDeclarator(Tokens& tokens, Declaration head) {
  const Token name = tokens.expect(Token::Kind::Word, "a name");
  head.name = name.text;
  if (tokens.accept("<")) {
    head.count = tokens.expect(Token::Kind::Integer, "a count").bits;
    tokens.expect(">");
  }
  uint64_t room = kMaxVariableBytes / std::max<uint64_t>(head.elementBytes(), 1);
  while (tokens.accept("[")) {
    const bool isOpen = head.dimensions.empty() && tokens.peek().text == "]";
    const uint64_t length = isOpen ? 0 : parseConstant(tokens);
    if (length > room || head.dimensions.size() == kMaxDepth)
      throw Refusal("'" + head.name + "' is too large", name.line);
    room /= std::max<uint64_t>(length, 1);
    head.dimensions.push_back(length);
    tokens.expect("]");
  }
  return head;
}

std::vector<Declaration> parseParameters(Tokens& tokens) {
  std::vector<Declaration> list;
  if (!tokens.accept("(") || tokens.accept(")")) return list;
  do {
    if (tokens.peek().text != ".param" && tokens.peek().text != ".reg")
      tokens.expected("'.param' or '.reg'");
    list.push_back(parseDeclarator(tokens, parseDeclarationHead(tokens)));
  } while (tokens.accept(","));
  tokens.expect(")");
  return list;
}

Operand parseOperand(Tokens& tokens) { return Parser(tokens).operand(); }

uint64_t parseConstant(Tokens& tokens) { return Parser(tokens).constant(); }

bool skipAnnotation(Tokens& tokens) {
  if (tokens.peek().text == ".loc" || tokens.peek().text == ".file") {
    tokens.skipLine();
    return true;
  }
  if (!tokens.accept(".pragma")) return false;
  do tokens.expect(Token::Kind::String, "a string");
  while (tokens.accept(","));
  tokens.expect(";");
  return true;
}

} // namespace culantro::ptx
