// Finds directives again in the AST.
#pragma once

#include "Directive/Directive.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>

namespace clang {
class Expr;
class FunctionDecl;
class StaticAssertDecl;
class Stmt;
class VarDecl;
} // namespace clang

namespace gangway {

/// One directive in one instantiation of its function.
struct Marker {
  const Directive *Source = nullptr;
  const clang::Stmt *Statement = nullptr; ///< The marker itself.
  const clang::Stmt *Body = nullptr;      ///< What the directive applies to, if anything.
  /// Without the marker's own casts, so an lvalue is still one. Those of loop, cache, atomic and
  /// declare directives are unevaluated operands, lest they add captures to a lambda.
  llvm::SmallVector<const clang::Expr *, 8> Expressions;

  const clang::Expr &operator[](const ClauseExpr &Written) const {
    return *Expressions[Written.Number];
  }
};

/// What a routine directive says of a function.
struct RoutineInfo {
  const Directive *Source = nullptr;
  ir::Level Parallelism = ir::Level::Seq;
  unsigned GangDimension = 1;
  const clang::FunctionDecl *Bound = nullptr; ///< The function to call on the device instead.
  std::string BoundSymbol;                    ///< bind("name"), where no declaration has that name.
};

/// What a declare directive says of a variable with static storage.
struct DeclareInfo {
  const clang::VarDecl *Var = nullptr;
  ClauseKind Kind = ClauseKind::Create;
  /// Offset and size in bytes, if it names a section.
  std::optional<std::pair<uint64_t, uint64_t>> Section;
};

/// All directives of one translation unit.
class DirectiveTable {
public:
  std::deque<Directive> Directives; ///< In source order.
  /// Known once the translation unit has been parsed: the functions that routine directives name,
  /// templates aside, and the declared variables.
  std::vector<const clang::FunctionDecl *> Routines;
  std::vector<DeclareInfo> Declared;
  bool IsStrict = false;       ///< -acc=strict refuses what is outside the standard.
  bool HasDeviceMarks = false; ///< Some declaration has CUDA's `__device__` or `__constant__`.

  /// The pragma handler and resolveDeclarations fill these for the look-ups below.
  llvm::DenseMap<clang::SourceLocation, const Directive *> ByMarker;
  /// The tokens between a routine directive and the next `;` or `{`: one names its function.
  llvm::DenseMap<clang::SourceLocation, const Directive *> RoutineTokens;
  llvm::DenseMap<const clang::FunctionDecl *, RoutineInfo> RoutineInfos; ///< By canonical pattern.

  /// The marker of a declare directive is the declaration of a static assertion.
  std::optional<Marker> findMarker(const clang::Stmt &Statement) const;
  std::optional<Marker> findMarker(const clang::StaticAssertDecl &Assertion) const;
  /// Takes any redeclaration or instantiation, and a lambda's call operator.
  const RoutineInfo *findRoutine(const clang::FunctionDecl &Function) const;
  const DeclareInfo *findDeclared(const clang::VarDecl &Var) const;
};

} // namespace gangway
