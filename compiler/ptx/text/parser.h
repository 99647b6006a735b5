// Parses PTX text into the syntax tree.
#pragma once

#include "compiler/ptx/text/lexer.h"
#include "compiler/ptx/text/syntax.h"

#include <string_view>

namespace culantro::ptx {

/// Parses a piece of a function's body; its braces need not balance. Throws a Refusal.
std::vector<Statement> parseStatements(std::string_view source, unsigned firstLine = 1);

// The parts that a module's outline shares with a function's body.

/// A declaration's state space and type, up to its first name.
Declaration parseDeclarationHead(Tokens& tokens);
/// One name with its `<count>` or dimensions.
Declaration parseDeclarator(Tokens& tokens, Declaration head);
/// `(.param .u32 a, ...)`; empty if no parenthesis follows.
std::vector<Declaration> parseParameters(Tokens& tokens);
/// An integer or floating-point constant, or a name with an offset.
Operand parseOperand(Tokens& tokens);
uint64_t parseConstant(Tokens& tokens);
/// Takes a `.pragma`, `.loc` or `.file`, if one is next.
bool skipAnnotation(Tokens& tokens);

} // namespace culantro::ptx
