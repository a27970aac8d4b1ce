// Parses the tokens after `#pragma acc`. It only finds where each expression starts and ends:
// Clang parses those, in the marker.
#pragma once

#include "Directive/Directive.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace gangway {

struct ParsedDirective {
  Directive Result; ///< With every clause as written; see validate.
  /// By ClauseExpr::Number. They lie within the parsed tokens, so another token follows each.
  std::vector<llvm::ArrayRef<clang::Token>> Expressions;
};

struct ParseOptions {
  bool ImplicitSections = false; ///< In a data clause, `p[n]` means `p[0:n]`.
  bool IsForHostAlone = false;   ///< The clauses after `device_type(multicore)` apply.
  bool IsStrict = false;         ///< -acc=strict
};

/// Tokens ends with the end of the directive. Returns nothing after reporting an error.
std::optional<ParsedDirective> parseDirective(llvm::ArrayRef<clang::Token> Tokens,
                                              clang::Preprocessor &PP, ParseOptions Options);

/// Text that lexes to Tokens, on one line.
std::string spellTokens(llvm::ArrayRef<clang::Token> Tokens, const clang::Preprocessor &PP);

} // namespace gangway
