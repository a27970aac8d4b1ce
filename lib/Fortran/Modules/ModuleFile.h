// The symbol table in one of gfortran's .mod files, as plain data. A file stands alone: it repeats
// whatever it needs from other modules, and its symbols refer to one another by number.
#pragma once

#include "Fortran/Modules/SExpression.h"

#include "llvm/Support/Error.h"

#include <map>
#include <memory>
#include <string>

namespace gangway::fortran {

/// From `(REAL 8 0 0 0 REAL ())`.
struct ModuleType {
  ModuleType() = default;
  explicit ModuleType(const SExpression &List);

  llvm::StringRef Category;            ///< INTEGER, DERIVED, CLASS, ASSUMED, UNKNOWN and so on.
  int Kind = 0;                        ///< For DERIVED and CLASS, the number of the type's symbol.
  int Interface = 0;                   ///< The symbol `f` of `procedure(f)`.
  const SExpression *Length = nullptr; ///< Null if the length is assumed or deferred.
  bool HasDeferredLength = false;
};

/// What symbols and components have in common.
struct ModuleObject {
  std::string Name; ///< In lower case.
  ModuleType Type;
  /// `(VARIABLE IN UNKNOWN-PROC UNKNOWN UNKNOWN 0 0 DIMENSION DUMMY)`: seven fields, then flags.
  const SExpression *Attributes = nullptr;
  /// `(rank corank EXPLICIT lower upper ...)`, which is empty for a scalar.
  const SExpression *Shape = nullptr;
  /// A constant's value or a component's default. It is null if there is none.
  const SExpression *Value = nullptr;

  llvm::StringRef flavor() const { return (*Attributes)[0].Text; }
  llvm::StringRef intent() const { return (*Attributes)[1].Text; }
  bool isFromModule() const { return (*Attributes)[2].Text == "MODULE-PROC"; }
  bool hasExplicitInterface() const { return (*Attributes)[3].Text != "UNKNOWN"; }
  /// Whether it has gfortran's attribute NO_ARG_CHECK.
  bool takesAnything() const { return ((*Attributes)[5].number() & 32) != 0; }
  /// For a type: whether its first component is its parent.
  bool isExtension() const { return (*Attributes)[6].number() != 0; }
  bool has(llvm::StringRef Flag) const;
};

/// A type-bound procedure, or the way in which a procedure pointer component gets its object.
struct ModuleBinding {
  std::string Name; ///< As Fortran spells it, such as `area` or `operator(+)`.
  bool IsDeferred = false, IsNonOverridable = false, IsNoPass = false;
  llvm::StringRef PassedDummy;
  int Procedure = 0;                      ///< It is 0 for a generic binding.
  std::vector<llvm::StringRef> Specifics; ///< The bindings behind a generic one.
};

struct ModuleComponent : ModuleObject {
  int Number = 0;
  ModuleBinding Passing;

  /// Whether gfortran made it up, as it does the length of a `character(:)` component.
  bool isHidden() const { return llvm::StringRef(Name).starts_with("_"); }
};

struct ModuleFile;

struct ModuleSymbol : ModuleObject {
  const ModuleFile *File = nullptr;
  int Number = 0;
  llvm::StringRef Module; ///< It is empty for a procedure's own symbols.
  llvm::StringRef BindingLabel;
  std::vector<ModuleComponent> Components;
  std::vector<ModuleBinding> Bindings;
  std::vector<int> Dummies; ///< An alternate return is 0.
  std::vector<int> NamelistMembers;
  int Result = 0;
  /// Which entity of iso_c_binding or iso_fortran_env it is. Renaming one of those changes `Name`.
  int IntrinsicNumber = 0;
  bool IsEquivalenced = false;

  bool isType() const { return flavor() == "DERIVED"; }
  /// The type that this one extends, or null.
  const ModuleSymbol *parent() const;
  /// The procedure behind a binding that this type has or inherits, or 0.
  int boundProcedure(llvm::StringRef Binding) const;
};

/// What one public name stands for. A generic interface may share a type's or a procedure's name.
struct ModuleExport {
  int Type = 0, Other = 0;
  std::vector<int> Specifics;
};

struct ModuleFile {
  std::string Name;
  int Format = 0;
  std::map<int, ModuleSymbol> Symbols;
  /// By name, or by what stands for one, such as `operator(+)` and `write(formatted)`.
  std::map<std::string, ModuleExport> Exports;

  /// The symbols point into these two.
  std::string Text;
  SExpression Lists;

  /// Gives null for an unknown number.
  const ModuleSymbol *find(int Number) const;
};

llvm::Expected<std::unique_ptr<ModuleFile>> readModuleFile(const std::string &Path,
                                                           llvm::StringRef Name);

} // namespace gangway::fortran
