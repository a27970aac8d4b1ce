// The variables from outside a compute region that it uses, and how the host names them.
#pragma once

#include "Frontend/Lower/Lower.h"
#include "Frontend/Lower/Module.h"
#include <map>

namespace gangway::lowering {

class CaptureList {
public:
  CaptureList(ModuleLowering &Unit, const clang::FunctionDecl &Function, HostInputs &Inputs,
              ir::Region &Region)
      : Unit(Unit), Function(Function), Inputs(Inputs), Region(Region) {}

  /// Use is an expression that names Named.
  const ir::Variable *variable(const clang::ValueDecl &Named, const clang::Expr &Use);
  const ir::Variable *thisObject(const clang::Expr &Use);
  /// Notes that the extents in Ty can be read off the host lvalue Text, should they be needed.
  void offerExtents(clang::QualType Ty, std::string Text);
  /// Null if the extent was not offered.
  const ir::Variable *extent(const clang::VariableArrayType &Array, llvm::StringRef Name);

  bool contains(const ir::Variable *Var) const;
  const CaptureOrigins &origins() const { return Origins; }

private:
  ir::Capture &add(ir::Variable Var, llvm::StringRef Input);
  std::string nameOf(const clang::ValueDecl &Named, const clang::Expr &Use) const;
  std::string addressOf(const clang::ValueDecl &Named, const std::string &Name) const;

  ModuleLowering &Unit;
  const clang::FunctionDecl &Function;
  HostInputs &Inputs;
  ir::Region &Region;
  CaptureOrigins Origins;
  llvm::DenseMap<const clang::Expr *, std::string> OfferedExtents;
  /// Arrays of one shape share their extents, and so the arithmetic of their subscripts.
  std::map<llvm::FoldingSetNodeID, const ir::Variable *> Extents;
};

} // namespace gangway::lowering
