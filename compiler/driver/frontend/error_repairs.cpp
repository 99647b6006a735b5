#include "compiler/driver/frontend/error_repairs.h"

#include "compiler/driver/frontend/clang_versions.h"
#include "compiler/driver/frontend/host_warnings.h"
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>

namespace culantro::driver {
namespace {

namespace tok = clang::tok;

/// A complaint's locations, as positions of tokens.
struct Site {
  size_t at;
  size_t operandFirst;
  size_t operandLast;
  size_t candidate;
};

/// (int)pointer becomes (int)(long)pointer.
void widenCast(TokenEdits& tokens, const Site& site) {
  if (tokens[site.at].is(tok::l_paren)) tokens.insert(tokens.partner(site.at) + 1, "( long )");
}

/// pointer > 0 becomes pointer > (void*)0.
void makeZeroAPointer(TokenEdits& tokens, const Site& site) {
  for (const size_t side : {site.at - 1, site.at + 1})
    if (tokens[side].isOneOf(tok::numeric_constant, tok::kw___null, tok::kw_nullptr))
      return tokens.insert(side, "( void * )");
}

/// Arithmetic on a void* counts in bytes.
void countInBytes(TokenEdits& tokens, const Site& site) {
  if (site.operandLast >= tokens.size() || site.operandFirst > site.operandLast) return;
  const bool assigns = !tokens[site.at].isOneOf(tok::plus, tok::minus, tok::l_square);
  tokens.insert(site.operandFirst, assigns ? "( ( char * & ) (" : "( ( char * ) (");
  tokens.insert(site.operandLast + 1, ") )");
}

/// int a[n] = {7}; becomes int a[n], *unused = (memset(a, 0, sizeof a), a[0] = 7, nullptr);
void initialiseByStatements(TokenEdits& tokens, const Site& site) {
  size_t list = site.at;
  while (!tokens[list].isOneOf(tok::l_brace, tok::semi, tok::eof)) ++list;
  const size_t equals = tokens[list - 1].is(tok::equal) ? list - 1 : list;
  size_t name = equals - 1;
  size_t dimensions = 0;
  for (; tokens[name].is(tok::r_square); ++dimensions) name = tokens.partner(name) - 1;
  if (tokens[list].isNot(tok::l_brace) || tokens[name].isNot(tok::identifier)) return;

  const size_t end = tokens.partner(list);
  const std::string array = tokens[name].getIdentifierInfo()->getName().str();
  tokens.remove(equals, list + 1 - equals);
  tokens.insert(list, ", * __culantro_initialised_" + array + " __attribute__ ( ( unused ) ) = ( " +
                          "__builtin_memset ( " + array + " , 0 , sizeof " + array + " ) ,");
  size_t count = 0;
  for (size_t i = list + 1; i < end; i = tokens.partner(i) + 1) {
    if (i != list + 1 && tokens[i - 1].isNot(tok::comma)) continue;
    // Of nested lists only {0} is supported; anything else gives an error on the next attempt.
    std::string element = array + " [ " + std::to_string(count++) + " ]";
    for (size_t more = 1; more < dimensions && count == 1; ++more) element += " [ 0 ]";
    tokens.insert(i, element + " =");
  }
  tokens.remove(end);
  tokens.insert(end,
                tokens[end - 1].isOneOf(tok::comma, tok::l_brace) ? "nullptr )" : ", nullptr )");
}

/// extern __shared__ float tile[64]; has a size, so it is an ordinary __shared__ array.
void dropExtern(TokenEdits& tokens, const Site& site) {
  for (size_t i = tokens.statementStart(site.at); !tokens[i].isOneOf(tok::semi, tok::eof); ++i)
    if (tokens[i].is(tok::kw_extern)) tokens.remove(i);
}

/// template float twice<float>(float); gets the spaces that its template has.
void copySpacesOfTemplate(TokenEdits& tokens, const Site& site) {
  if (site.candidate >= tokens.size()) return;
  size_t keyword = tokens.statementStart(site.at);
  while (keyword < site.at && tokens[keyword].isNot(tok::kw_template)) ++keyword;
  for (size_t i = keyword; i < site.at; ++i)
    if (tokens.namesSpace(i)) tokens.remove(i);
  for (size_t i = tokens.statementStart(site.candidate); i < site.candidate; ++i) {
    if (!tokens.namesSpace(i)) continue;
    tokens.insert(keyword + 1, "__attribute__ ( (");
    tokens.insertCopy(keyword + 1, i);
    tokens.insert(keyword + 1, ") )");
  }
}

using Repair = void (*)(TokenEdits&, const Site&);

Repair repairFor(unsigned error) {
  switch (error) {
  case clang::diag::err_bad_reinterpret_cast_small_int: return widenCast;
  case clang::diag::err_typecheck_ordered_comparison_of_pointer_and_zero: return makeZeroAPointer;
  case clang::diag::err_typecheck_pointer_arith_void_type: return countInBytes;
  case clang::diag::err_variable_object_no_init: return initialiseByStatements;
  case clang::diag::err_cuda_extern_shared: return dropExtern;
  case clang::diag::err_explicit_instantiation_not_known: return copySpacesOfTemplate;
  default: return nullptr;
  }
}

} // namespace

void ErrorRepairs::startAttempt(clang::DiagnosticsEngine& engine) {
  printer_ = engine.takeClient();
  engine.setClient(this, /*ShouldOwnClient=*/false);
  clear();
  hiding_ = false;
  seen_ = 0;
}

void ErrorRepairs::apply(TokenEdits& tokens) const {
  if (complaints_.empty()) return;
  // Every attempt preprocesses the same text, and so gives out the same locations.
  llvm::DenseMap<clang::SourceLocation, size_t> positions;
  for (const Complaint& complaint : complaints_)
    for (const clang::SourceLocation place : {complaint.place, complaint.operand.getBegin(),
                                              complaint.operand.getEnd(), complaint.candidate})
      if (place.isValid()) positions[place] = tokens.size();
  for (size_t at = 0; at < tokens.size(); ++at)
    if (const auto found = positions.find(tokens[at].getLocation()); found != positions.end())
      found->second = at;

  const auto find = [&](clang::SourceLocation place) {
    return place.isValid() ? positions.lookup(place) : tokens.size();
  };
  for (const Complaint& complaint : complaints_) {
    const Site site{find(complaint.place), find(complaint.operand.getBegin()),
                    find(complaint.operand.getEnd()), find(complaint.candidate)};
    if (site.at < tokens.size()) repairFor(complaint.id)(tokens, site);
  }
}

std::vector<clang::SourceRange> ErrorRepairs::templatesToDelay(const TokenEdits& tokens) const {
  std::vector<clang::SourceRange> ranges;
  for (size_t name = 0; name < tokens.size() && !faultyTemplates_.empty(); ++name) {
    if (!faultyTemplates_.contains(tokens[name].getLocation())) continue;
    size_t body = name;
    while (!tokens[body].isOneOf(tok::l_brace, tok::eof)) ++body;
    ranges.emplace_back(tokens[name].getLocation(), tokens[tokens.partner(body)].getLocation());
  }
  return ranges;
}

/// The name of the function template whose body is being parsed for the device, if any.
clang::SourceLocation ErrorRepairs::uninstantiatedTemplate() const {
  if (!sema_ || !sema_->getLangOpts().CUDAIsDevice) return {};
  clang::SourceLocation name;
  for (const clang::DeclContext* scope = sema_->CurContext; scope;
       scope = scope->getLexicalParent())
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(scope))
      name = function->isDependentContext() ? function->getLocation() : clang::SourceLocation();
  return name;
}

void ErrorRepairs::BeginSourceFile(const clang::LangOptions& language,
                                   const clang::Preprocessor* preprocessor) {
  printer_->BeginSourceFile(language, preprocessor);
}

void ErrorRepairs::EndSourceFile() { printer_->EndSourceFile(); }

void ErrorRepairs::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                    const clang::Diagnostic& diagnostic) {
  DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
  if (level != clang::DiagnosticsEngine::Note)
    skipping_ = level == clang::DiagnosticsEngine::Warning && sema_ &&
                isHostWarningOfDeviceCode(diagnostic, *sema_);
  if (skipping_) return;
  const unsigned id = diagnostic.getID();
  const clang::SourceLocation place = diagnostic.getLocation();
  const auto isThis = [&](const Complaint& known) {
    return known.id == id && known.place == place;
  };
  if (repairFor(id) && llvm::none_of(complaints_, isThis)) {
    const auto ranges = diagnostic.getRanges();
    complaints_.push_back(
        {id, place, ranges.empty() ? clang::SourceRange() : ranges[0].getAsRange()});
    hiding_ = true;
  }
  if (level == clang::DiagnosticsEngine::Error && !repairFor(id))
    if (const clang::SourceLocation name = uninstantiatedTemplate(); name.isValid())
      hiding_ |= faultyTemplates_.insert(name).second;
  if (hiding_ && !complaints_.empty() && id == clang::diag::note_cuda_ovl_candidate_target_mismatch)
    complaints_.back().candidate = place;
  // An earlier attempt has printed the first ones.
  if (hiding_ || ++seen_ <= printed_) return;
  printed_ = seen_;
  printer_->HandleDiagnostic(level, diagnostic);
  if (refusesLaunchFromDevice(diagnostic))
    llvm::errs() << "note: a kernel cannot launch a kernel: dynamic parallelism is not supported\n";
}

} // namespace culantro::driver
