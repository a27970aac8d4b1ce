// Lowers device code from Clang's instantiated AST to the IR: compute regions, routines, and every
// function, type and global that they reach.
#pragma once

#include "Directive/Marker.h"
#include "Frontend/HostInputs.h"
#include "IR/Module.h"

namespace clang {
class ASTContext;
class QualType;
class Sema;
class ValueDecl;
} // namespace clang

namespace gangway {

/// Where the variables of a lowered region came from.
struct CaptureOrigins {
  /// Keyed by canonical declaration.
  llvm::DenseMap<const clang::ValueDecl *, const ir::Variable *> Variables;
  const ir::Variable *This = nullptr;
};

class DeviceLowering {
public:
  DeviceLowering(clang::Sema &Sema, const DirectiveTable &Directives, ir::Module &M,
                 bool IsForHostAlone);
  ~DeviceLowering();

  /// Fills Region's Body, Combined, Captures (but for their visible clauses), Privates,
  /// Firstprivates and Reductions, and adds what the captures need to Inputs. Function
  /// holds the construct. Errors go to Clang's diagnostics, with the chain of calls in notes,
  /// and leave Region empty.
  CaptureOrigins lowerRegion(const Marker &Construct, const clang::FunctionDecl &Function,
                             HostInputs &Inputs, ir::Region &Region);

  /// Lowers the exported routines and all functions reached so far, and lists the declared
  /// globals. Call it last.
  void finish();
  GlobalNames nameHostGlobals() const;

  /// Whether device code calls Function, or it is an exported routine.
  bool reaches(const clang::FunctionDecl &Function) const;
  const ir::Type *lowerType(clang::QualType Ty);
  Location locate(clang::SourceLocation Loc);

private:
  class State;
  std::unique_ptr<State> Impl;
};

} // namespace gangway
