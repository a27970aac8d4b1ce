// Where directives and statements lie in the text of a file.
#pragma once

#include "Directive/Marker.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace gangway {

/// Without the line break that ends it. Invalid if the directive comes from a macro.
clang::CharSourceRange extentOf(const Directive &Written, const clang::ASTContext &Context);

/// Just after the statement's `;` or `}`. Invalid if that is in the middle of a macro.
clang::SourceLocation endOf(const clang::Stmt &Statement, const clang::ASTContext &Context);

/// Invalid if a macro supplies the keyword.
clang::SourceLocation findRegisterKeyword(const clang::VarDecl &Var);

} // namespace gangway
