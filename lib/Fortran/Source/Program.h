// One Fortran file, ready for lowering: its lines, its directives, and a Tree in which each
// construct holds its body and every position counts the file's own lines.
#pragma once

#include "Fortran/Source/Directives.h"

#include "llvm/Support/Error.h"

namespace gangway {
class Workspace;
} // namespace gangway

namespace gangway::fortran {

/// What a `routine` directive says.
struct RoutineInfo {
  ir::Level Parallelism = ir::Level::Seq;
  unsigned GangDimension = 1;
  std::string BoundTo; ///< The link name of the procedure that the device calls instead.
};

/// One item of a `declare` directive.
struct Declaration {
  const Symbol *Var;
  const Clause *Owner;
  const ClauseItem *Item;
  const WrittenDirective *Written;
  const Scope *Where;
};

struct Program {
  const SourceText &Source;
  Locator &Places;
  std::deque<WrittenDirective> Directives;
  std::unique_ptr<Tree> Syntax;
  bool CopiesDeeply = false; ///< A clause on a variable takes its allocatables and pointers along.

  std::map<std::string, RoutineInfo> Routines;       ///< By link name.
  std::map<std::string, const Symbol *> Definitions; ///< The file's procedures, by link name.
  std::vector<Declaration> Declarations;
  /// The clause for each variable that a `declare` names, here or in a module that is used.
  std::map<const Symbol *, ClauseKind> Declared;

  const WrittenDirective &directiveOf(const Stmt &Marker) const {
    return Directives[Marker.Number];
  }
  /// Why Flang could not type an expression of the statement.
  std::string problemIn(Position Begin, Position End) const;
};

/// The name that gfortran gives an external procedure or a common block in the object file.
std::string externalName(llvm::StringRef Name, const Dialect &Language);

struct SearchPaths {
  std::vector<std::string> Modules; ///< For gfortran's module files.
  std::string FlangModules;
};

/// Whether a file with no directives may allocate a variable that a `declare` directive names.
bool allocatesDeclared(const SourceText &Source, const SearchPaths &Paths);

/// Result has its Source and its Places. Returns false after reporting errors.
bool readProgram(Program &Result, const SearchPaths &Paths, Workspace &Files,
                 const Reporter &Report, DirectiveOptions Options);

} // namespace gangway::fortran
