// What all the device code of a file shares: its types, its functions and its globals.
//
// A procedure becomes one function, which other files can call. A scalar dummy argument is a
// pointer, or a value where every caller can know that it is only read. An array is a pointer, and
// if its shape is assumed, an extent and a stride for each dimension follow. An absent argument is
// a null pointer. A function whose result is an array first takes a pointer to room for it.
#pragma once

#include "Fortran/Lower/Captures.h"
#include "Fortran/Source/Program.h"

namespace gangway::fortran {

/// Whether a call passes the dummy argument's value and not its address.
bool isPassedByValue(const Symbol &Procedure, const Symbol &Dummy);

class ModuleLowering {
public:
  ModuleLowering(const Program &Source, ir::Module &Target, Diagnostics &OfHost,
                 Diagnostics &OfDevice)
      : Read(Source), M(Target), HostDiags(OfHost), Diags(OfDevice), Layout(Target) {}

  const Program &Read;
  ir::Module &M;
  Diagnostics &HostDiags; ///< For the clauses that the host works out.
  Diagnostics &Diags;     ///< For device code.
  const bool HasDevice =
      &HostDiags == &Diags; ///< Without one, nobody hears of faults in device code.
  Layouts Layout;
  HostIdentities Identities;
  /// For each Global that lives on the host, its address in C; see symbolText.
  std::map<const ir::Variable *, std::string> HostAddresses;
  std::string SymbolDeclarations; ///< What those addresses need, in C.

  struct Callee {
    const ir::Function *Function = nullptr;
    const Symbol *Interface =
        nullptr; ///< Null if no declaration in sight gives the dummy arguments.
  };
  /// Reports an error if the device cannot call the procedure.
  std::optional<Callee> callee(const Expr &Call, const Location &Where);
  /// A constant, or a saved variable of a procedure.
  const ir::Variable *resident(const Symbol &Var, const Location &Where);
  const ir::Variable *residentConstant(const Expr &Value, const ir::Type *Ty,
                                       const Location &Where);
  /// A variable of a module or a common block, as functions reach it. Null after an error.
  const ir::Variable *global(const Symbol &Var, const Location &Where);
  /// The address of a variable that has a LinkName, in C.
  std::string symbolText(const Symbol &Var);
  /// Null if Value is not all constants.
  const ir::Expr *constant(const Expr &Value, const ir::Type *Ty, const Location &Where);

  /// Lowers the routines that the file defines, and all functions that have been called.
  void finish();

private:
  ir::Function *declareFunction(const Symbol &Procedure, const Symbol *Interface, const Expr *Call);
  ir::Global &hostGlobal(const Symbol &Var);
  const ir::Expr *arrayConstant(llvm::ArrayRef<const Expr *> &Elements, const ir::Type *Ty,
                                const Location &Where);
  /// What the type gives a new object, or an array of them.
  const ir::Expr *defaults(const Type &Of, const ir::Type *Ty, const Location &Where);
  const ir::Expr *recordConstant(const Expr &Value, const DerivedType &Of, const Location &Where);

  std::map<std::string, ir::Function *> Functions; ///< By link name.
  std::vector<std::pair<const Symbol *, ir::Function *>> Pending;
  std::map<const Symbol *, const ir::Variable *> Residents;
  std::map<std::pair<std::string, uint64_t>, ir::Global *> Globals; ///< By link name and offset.
  llvm::StringMap<std::string> Symbols;
};

} // namespace gangway::fortran
