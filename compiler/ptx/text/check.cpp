#include "compiler/ptx/text/check.h"

#include "compiler/ptx/text/parser.h"

#include <charconv>
#include <map>
#include <unordered_set>

namespace culantro::ptx {
namespace {

using Words = std::unordered_set<std::string_view>;

Words wordsOf(std::string_view text) {
  Words words;
  for (Tokens tokens(text); !tokens.atEnd();) words.insert(tokens.take().text);
  return words;
}

/// The lists below are those of this version. A later one may have more.
constexpr unsigned kKnownVersion = 90;

bool isOpcode(std::string_view name) {
  static const Words& opcodes = *new Words(wordsOf(
      "abs activemask add addc alloca and applypriority atom bar barrier bfe bfi bfind bmsk bra "
      "brev brkpt brx call clusterlaunchcontrol clz cnot copysign cos cp createpolicy cvt cvta "
      "discard div dp2a dp4a elect ex2 exit fence fma fns getctarank griddepcontrol isspacep "
      "istypep ld ldmatrix ldu lg2 lop3 mad mad24 madc mapa match max mbarrier membar min mma mov "
      "movmatrix mul mul24 multimem nanosleep neg not or pmevent popc prefetch prefetchu prmt rcp "
      "red redux rem ret rsqrt sad selp set setmaxnreg setp shf shfl shl shr sin slct sqrt st "
      "stackrestore stacksave stmatrix sub subc suld suq sured sust szext tanh tcgen05 tensormap "
      "testp tex tld4 trap txq vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad "
      "vmax vmax2 vmax4 vmin vmin2 vmin4 vote vset vset2 vset4 vshl vshr vsub vsub2 vsub4 wgmma "
      "wmma xor"));
  return opcodes.contains(name);
}

bool isSpecialRegister(std::string_view name) {
  static const Words& prefixes = *new Words(
      wordsOf("%tid %ntid %laneid %warpid %nwarpid %ctaid %nctaid %smid %nsmid %gridid %cluster "
              "%ncluster %is_explicit_cluster %lanemask_ %clock %pm %envreg %globaltimer "
              "%reserved_smem_ %total_smem_size %aggr_smem_size %dynamic_smem_size "
              "%current_graph_exec"));
  return std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

class BodyCheck {
public:
  BodyCheck(const Program& program, const Item& function)
      : program_(program), function_(function) {}

  void run() {
    for (const auto* list : {&function_.signature.results, &function_.signature.parameters})
      for (const Declaration& parameter : *list) scopes_.back().names[parameter.name] = 0;
    for (const Statement& statement : parseStatements(function_.body, function_.bodyLine)) {
      line_ = statement.line;
      std::visit([&](const auto& node) { visit(node); }, statement.node);
    }
    // The outline matched the braces, but also those on a line that `.loc` hides.
    if (scopes_.size() > 1) throw Refusal("unmatched '{'", line_);
    closeScope();
  }

private:
  struct Scope {
    /// With the count of a `name<count>`.
    std::map<std::string, uint64_t> names;
    /// Each name that may yet prove to be a label, with its first line.
    std::map<std::string, unsigned> unresolved;
  };

  void visit(const ScopeStart&) { scopes_.emplace_back(); }
  void visit(const Declaration& node) { scopes_.back().names[node.name] = node.count; }
  void visit(const Label& node) {
    if (!scopes_.back().names.emplace(node.name, 0).second)
      throw Refusal("label '" + node.name + "' is defined twice", line_);
  }
  void visit(const TargetList& node) { visit(Label{node.name}); }

  void visit(const ScopeEnd&) {
    if (scopes_.size() == 1) throw Refusal("unmatched '}'", line_);
    closeScope();
  }

  void closeScope() {
    Scope closed = std::move(scopes_.back());
    scopes_.pop_back();
    std::erase_if(closed.unresolved,
                  [&](const auto& use) { return closed.names.contains(use.first); });
    if (closed.unresolved.empty()) return;
    if (!scopes_.empty()) return scopes_.back().unresolved.merge(closed.unresolved);
    const auto& [name, line] = *std::ranges::min_element(
        closed.unresolved, {}, [](const auto& use) { return use.second; });
    throw Refusal("'" + name + "' is not declared", line);
  }

  void visit(const Instruction& node) {
    if (program_.version() <= kKnownVersion && !isOpcode(node.opcode))
      throw Refusal("unknown instruction '" + node.opcode + "'", line_);
    use(node.guard);
    for (const Operand& operand : node.operands) use(operand);
  }

  void use(const Operand& operand) {
    for (const Operand& element : operand.elements) use(element);
    if (!operand.name.empty() && !isDeclared(operand.name))
      scopes_.back().unresolved.emplace(operand.name, line_);
  }

  [[nodiscard]] bool isDeclared(const std::string& name) const {
    const size_t stem = name.find_last_not_of("0123456789") + 1;
    uint64_t index = UINT64_MAX;
    std::from_chars(name.data() + stem, name.data() + name.size(), index);
    for (const Scope& scope : scopes_) {
      const auto family = scope.names.find(name.substr(0, stem));
      if ((family != scope.names.end() && index < family->second) || scope.names.contains(name))
        return true;
    }
    return name == "_" || program_.find(function_.unit, name) || isSpecialRegister(name) ||
           (program_.version() > kKnownVersion && name.starts_with('%'));
  }

  const Program& program_;
  const Item& function_;
  std::vector<Scope> scopes_{1};
  unsigned line_ = 0;
};

} // namespace

void checkBodies(const Program& program) {
  for (const Item& item : program.items())
    if (item.isCode() && item.isDefined) BodyCheck(program, item).run();
}

void checkLinked(const Program& program) {
  const Words provided = wordsOf("vprintf malloc free __assertfail");
  for (const Item& item : program.items()) {
    const Item* chosen = program.find(item.unit, item.name);
    if ((!chosen || !chosen->isDefined) && item.variable.space != "shared" &&
        !provided.contains(item.name))
      throw Refusal("undefined reference to '" + item.name + "'");
  }
}

} // namespace culantro::ptx
