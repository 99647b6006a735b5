#include "compiler/driver/frontend/pragma_macros.h"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>

namespace culantro::driver {
namespace {

class PragmaMacros : public clang::PPCallbacks {
public:
  explicit PragmaMacros(clang::Preprocessor& preprocessor) : preprocessor_(preprocessor) {}

  void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override {
    const clang::MacroInfo& macro = *directive->getMacroInfo();
    const llvm::ArrayRef<clang::Token> body = macro.tokens();
    if (macro.isFunctionLike() || body.size() < 3 || body[0].isNot(clang::tok::hash) ||
        body[1].isNot(clang::tok::identifier) || !body[1].getIdentifierInfo()->isStr("pragma"))
      return;
    std::string text;
    for (const clang::Token& token : body.drop_front(2))
      text += preprocessor_.getSpelling(token) + " ";

    std::array<clang::Token, 4> call{body[1], body[0], body[0], body[0]};
    call[0].setIdentifierInfo(preprocessor_.getIdentifierInfo("_Pragma"));
    call[1].setKind(clang::tok::l_paren);
    call[2].setKind(clang::tok::string_literal);
    preprocessor_.CreateString('"' + clang::Lexer::Stringify(text) + '"', call[2]);
    call[3].setKind(clang::tok::r_paren);
    // Clang expects a macro's tokens to lie within its definition.
    for (clang::Token& token : call) token.setLocation(body[0].getLocation());

    clang::MacroInfo* replacement = preprocessor_.AllocateMacroInfo(macro.getDefinitionLoc());
    replacement->setTokens(call, preprocessor_.getPreprocessorAllocator());
    replacement->setIsAllowRedefinitionsWithoutWarning(true);
    preprocessor_.appendDefMacroDirective(name.getIdentifierInfo(), replacement);
  }

private:
  clang::Preprocessor& preprocessor_;
};

} // namespace

void acceptPragmaMacros(clang::Preprocessor& preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<PragmaMacros>(preprocessor));
}

} // namespace culantro::driver
