// Whether the size of a variable-length array, worked out again later, is what it was at first.
#pragma once

namespace clang {
class FunctionDecl;
class Stmt;
class VarDecl;
} // namespace clang

namespace gangway {

/// Whether Value is sure to be the same wherever in Function it is worked out.
bool isSteady(const clang::Stmt &Value, const clang::FunctionDecl &Function);

/// A parameter that Value names and that the body of its function may change; null if there is
/// none.
const clang::VarDecl *findChangedParameter(const clang::Stmt &Value);

} // namespace gangway
