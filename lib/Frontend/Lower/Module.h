// What all the device code of one file shares: its types, functions and globals.
#pragma once

#include "Directive/Marker.h"
#include "Frontend/HostInputs.h"
#include "Frontend/Lower/Errors.h"
#include "Frontend/Lower/Types.h"
#include "clang/AST/Mangle.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class Sema;
} // namespace clang

namespace gangway::lowering {

class ModuleLowering {
public:
  ModuleLowering(clang::Sema &Sema, clang::ASTContext &Context, const DirectiveTable &Directives,
                 ir::Module &M)
      : Context(Context), Directives(Directives), M(M), Types(Context, M), Errors(Context, M),
        Sema(Sema), Symbols(Context) {}

  clang::ASTContext &Context;
  const DirectiveTable &Directives;
  ir::Module &M;
  TypeLowering Types;
  ErrorReporter Errors;
  /// The IR will only be analysed, and the host runs the source, so any call will do.
  bool IsForHostAlone = false;
  GlobalNames HostNames;

  // Functions: Lower.cpp.

  /// The function that device code runs when it calls Callee, with its body still to come. Its
  /// parameters are `result` if it returns through a pointer, `self` if it is a method, and then
  /// those of the source. Arguments matter only if Callee has neither prototype nor body.
  const ir::Function *function(const clang::FunctionDecl &Callee, clang::SourceLocation Call,
                               const CallChain *Caller,
                               llvm::ArrayRef<const ir::Expr *> Arguments = {});
  bool reaches(const clang::FunctionDecl &Callee) const {
    return Functions.contains(Callee.getCanonicalDecl());
  }
  /// A function with no body that takes Arguments, for a call that only the host can make.
  const ir::Function *hostFunction(const clang::FunctionDecl &Callee,
                                   llvm::ArrayRef<const ir::Expr *> Arguments);
  void lowerPendingFunctions();
  void finish();
  /// The initialiser that `Ty object;` would have, with its constructor and the destructor
  /// instantiated. Ty is a class or an array of them. Null if there is no default constructor.
  const clang::Expr *defaultConstruction(clang::QualType Ty, clang::SourceLocation Loc);
  /// The same for `Class object = Original;`.
  const clang::Expr *copyConstruction(const clang::Expr &Original);

  // Pointers to functions: LowerFunctionPointers.cpp.

  const ir::Expr *functionAddress(const clang::FunctionDecl &Target, clang::SourceLocation Loc,
                                  const CallChain *Chain);
  /// A function that tells whether the device may call its `void *` argument.
  const ir::Function *callableTest(const Location &Loc);

  // Globals and constants: LowerGlobals.cpp.

  /// The value of a const scalar whose initialiser is a constant, or null.
  const ir::Expr *scalarConstant(const clang::ValueDecl &Named);
  /// Null if the value holds an address that means nothing on the device.
  const ir::Expr *constant(const clang::APValue &Value, clang::QualType Ty,
                           clang::SourceLocation Loc, const CallChain *Chain);
  /// Puts a constant in the device image. Null if `constant` is.
  const ir::Variable *residentValue(llvm::StringRef Name, const clang::APValue &Value,
                                    clang::QualType Ty, clang::SourceLocation Loc,
                                    const CallChain *Chain);
  /// Null unless Named is const, has a constant initialiser and is in no declare directive.
  const ir::Variable *residentConstant(const clang::ValueDecl &Named, const CallChain *Chain);
  /// Defines a static variable that is declared in device code.
  const ir::Variable *staticLocal(const clang::VarDecl &Var, const CallChain *Chain);
  /// A variable of the host program that a function uses, or null after an error.
  const ir::Variable *hostGlobal(const clang::VarDecl &Var, clang::SourceLocation Use,
                                 const CallChain *Chain);
  /// Names a variable that is not local from anywhere in the host file.
  std::string hostName(const clang::VarDecl &Var) const;

private:
  struct PendingFunction {
    const clang::FunctionDecl *Definition = nullptr;
    ir::Function *Lowered = nullptr;
    const CallChain *Chain = nullptr;
  };

  ir::Function *declareFunction(const clang::FunctionDecl &Source,
                                llvm::ArrayRef<const ir::Expr *> Arguments);
  bool isExported(const clang::FunctionDecl &Function) const;
  void inferParallelism();

  const ir::Expr *constantAddress(const clang::APValue &Value, const ir::Type *Ty,
                                  clang::SourceLocation Loc, const CallChain *Chain);
  const ir::Expr *constantArray(const clang::APValue &Value, clang::QualType Ty,
                                clang::SourceLocation Loc, const CallChain *Chain);
  bool fillConstantFields(const clang::APValue &Value, const clang::RecordDecl &Record,
                          const ir::Type &Whole, uint64_t BitOffset,
                          llvm::MutableArrayRef<const ir::Expr *> Parts, const CallChain *Chain);
  ir::Global &addResident(llvm::StringRef Name, clang::QualType Ty, clang::SourceLocation Loc,
                          const ir::Expr *Initializer);
  ir::Global &addHostGlobal(const clang::VarDecl &Var);
  void listDeclaredGlobals();

  void defineCallableTest();

  clang::Sema &Sema;
  clang::ASTNameGenerator Symbols;
  llvm::DenseMap<const clang::Decl *, ir::Function *> Functions;
  std::vector<PendingFunction> Bodies;
  size_t LoweredBodies = 0;
  std::deque<CallChain> Chains;
  llvm::DenseMap<const clang::Decl *, const ir::Variable *> Residents;
  llvm::DenseMap<const clang::Decl *, ir::Global *> HostGlobals;
  llvm::DenseSet<const clang::Decl *> UnfinishedConstants;
  llvm::SetVector<const ir::Function *> AddressedFunctions;
  ir::Function *CallableTest = nullptr;
};

} // namespace gangway::lowering
