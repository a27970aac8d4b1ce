// Puts a directive's marker into the token stream; Marker.cpp shows its forms.
#pragma once

#include "Directive/Parse.h"

namespace gangway {

/// Makes the marker the next thing that the parser sees. Returns the location of its first token.
clang::SourceLocation injectMarker(const ParsedDirective &Parsed, clang::Preprocessor &PP);

/// Makes `_Pragma("Text")` come next. It is obeyed if Expand is set, and otherwise stays tokens.
void injectPragma(llvm::StringRef Text, clang::SourceLocation Loc, bool Expand,
                  clang::Preprocessor &PP);

void injectTokens(llvm::ArrayRef<clang::Token> Tokens, bool Expand, clang::Preprocessor &PP);

clang::Token makeToken(clang::tok::TokenKind Kind, clang::SourceLocation Loc);
clang::Token makeWord(llvm::StringRef Word, clang::SourceLocation Loc, clang::Preprocessor &PP);

} // namespace gangway
