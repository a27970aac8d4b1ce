// The variables from outside a compute region that it uses, and how the host names them.
#pragma once

#include "Frontend/Host/PointerFlow.h"
#include "Frontend/Lower/Lower.h"
#include "Frontend/Lower/Module.h"
#include <map>

namespace gangway::lowering {

class CaptureList {
public:
  CaptureList(ModuleLowering &Unit, const clang::FunctionDecl &Function, HostInputs &Inputs,
              ir::Region &Region);

  /// Use is an expression that names Named.
  const ir::Variable *variable(const clang::ValueDecl &Named, const clang::Expr &Use);
  const ir::Variable *thisObject(const clang::Expr &Use);
  /// Notes that the extents in Ty can be read off the host lvalue Text, should they be needed.
  void offerExtents(clang::QualType Ty, std::string Text);
  /// Null if the extent was not offered.
  const ir::Variable *extent(const clang::VariableArrayType &Array, llvm::StringRef Name);
  /// The number of elements that a captured container has on the host.
  const ir::Variable *sizeOf(const clang::DeclRefExpr &Container);

  /// Notes what the host function does with the captured variables. Call it once all are known.
  void describePointers(PointerFlow &Flow);

  bool contains(const ir::Variable *Var) const;
  const CaptureOrigins &origins() const { return Origins; }

private:
  ir::Capture &add(ir::Variable Var, llvm::StringRef Input,
                   const clang::ValueDecl *Named = nullptr);
  std::string nameOf(const clang::ValueDecl &Named, const clang::Expr &Use) const;
  std::string addressOf(const clang::ValueDecl &Named, const std::string &Name) const;

  ModuleLowering &Unit;
  const clang::FunctionDecl &Function;
  HostInputs &Inputs;
  ir::Region &Region;
  CaptureOrigins Origins;
  /// For each capture that the source declares: its declaration, its variable and its number.
  std::vector<std::tuple<const clang::ValueDecl *, ir::Variable *, size_t>> Declared;
  llvm::DenseSet<const clang::Expr *> Names; ///< Where the region names its captures.
  llvm::DenseMap<const clang::Expr *, std::string> OfferedExtents;
  /// Arrays of one shape share their extents, and so the arithmetic of their subscripts.
  std::map<llvm::FoldingSetNodeID, const ir::Variable *> Extents;
};

} // namespace gangway::lowering
