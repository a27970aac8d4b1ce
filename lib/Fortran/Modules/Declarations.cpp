#include "Fortran/Modules/Declarations.h"

#include "Fortran/Modules/Expressions.h"

#include "llvm/ADT/StringExtras.h"

#include <set>
#include <utility>

using namespace llvm;

namespace gangway::fortran {
namespace {

// ---- Data objects ----

/// gfortran wraps a polymorphic object in a type of its own, whose first component has the object's
/// declared type, shape and attributes.
const ModuleObject *unwrap(const ModuleFile &File, const ModuleObject &Object) {
  const ModuleSymbol *Wrapper = File.find(Object.Type.Kind);
  const bool IsWrapped = Object.Type.Category == "CLASS" && Wrapper && Wrapper->has("IS_CLASS") &&
                         !Wrapper->Components.empty();
  return IsWrapped ? Wrapper->Components.data() : &Object;
}

bool isPointer(const ModuleFile &File, const ModuleObject &Object) {
  return unwrap(File, Object)->has(Object.Type.Category == "CLASS" ? "CLASS_POINTER" : "POINTER");
}

std::string spellType(DeclarationContext &Context, const ModuleObject &Object) {
  const StringRef Category = Object.Type.Category;
  if (Category == "ASSUMED")
    return "type(*)";
  if (Category == "DERIVED")
    return "type(" + Context.nameOf(Object.Type.Kind) + ")";
  if (Category != "CLASS")
    return spellIntrinsicType(Context, Object.Type);
  const int Number = unwrap(Context.File, Object)->Type.Kind;
  const ModuleSymbol *Type = Context.File.find(Number);
  return "class(" + (Type && Type->has("UNLIMITED_POLY") ? "*" : Context.nameOf(Number)) + ")";
}

std::string spellShape(DeclarationContext &Context, const SExpression &Shape) {
  if (Shape.isEmpty())
    return "";
  if (Shape[2].Text == "ASSUMED_RANK")
    return "(..)";
  constexpr int MaxRank = 15;
  const int Rank = Shape[0].number();
  if (Shape[1].number() != 0 || Rank > MaxRank)
    return Context.fail();
  std::vector<std::string> Bounds;
  for (int D = 0; D < Rank; ++D) {
    const SExpression &Lower = Shape[3 + (2 * D)], &Upper = Shape[4 + (2 * D)];
    std::string Text = Lower.isEmpty() ? "" : spellExpression(Context, Lower);
    if (!Upper.isEmpty())
      Text += ":" + spellExpression(Context, Upper);
    else
      Text += Shape[2].Text == "ASSUMED_SIZE" ? ":*" : ":";
    Bounds.push_back(Text);
  }
  return "(" + join(Bounds, ",") + ")";
}

std::string spellFlags(const ModuleObject &Object, ArrayRef<StringRef> Flags) {
  std::string Text;
  for (const StringRef Flag : Flags)
    if (Object.has(Flag))
      Text += ", " + Flag.lower();
  return Text;
}

std::string spellIntent(const ModuleObject &Object) {
  return Object.intent() == "UNKNOWN-INTENT" ? "" : ", intent(" + Object.intent().lower() + ")";
}

/// Gives a line without its end, so that a value can follow.
std::string declareObject(DeclarationContext &Context, const ModuleObject &Object,
                          const std::string &Name) {
  const ModuleObject &Data = *unwrap(Context.File, Object);
  std::string Text = spellType(Context, Object);
  if (Object.flavor() == "PARAMETER")
    Text += ", parameter";
  if (isPointer(Context.File, Object))
    Text += ", pointer";
  Text +=
      spellFlags(Data, {"ALLOCATABLE"}) + spellIntent(Object) +
      spellFlags(Object, {"TARGET", "CONTIGUOUS", "VOLATILE", "ASYNCHRONOUS", "OPTIONAL", "VALUE"});
  return Text + " :: " + Name + spellShape(Context, *Data.Shape);
}

// ---- Procedures ----

bool isIntrinsicProcedure(const ModuleSymbol &Procedure) {
  return Procedure.has("INTRINSIC") || Procedure.Module == "(intrinsic)";
}

/// Gives the `procedure(f)` that starts a declaration with no interface body.
std::string spellProcedureType(DeclarationContext &Context, const ModuleObject &Procedure) {
  std::string Interface;
  const ModuleSymbol *Model = Context.File.find(Procedure.Type.Interface);
  if (Model && isIntrinsicProcedure(*Model))
    Interface = Model->Name;
  else if (Model && Model->Name.empty()) // gfortran makes up a symbol for `procedure(real)`.
    Interface = spellType(Context, *Model);
  else if (Model)
    Interface = Context.nameOf(Procedure.Type.Interface);
  else if (Procedure.Type.Category != "UNKNOWN" && !Procedure.has("SUBROUTINE"))
    Interface = spellType(Context, Procedure);
  return "procedure(" + Interface + ")" + (Procedure.has("PROC_POINTER") ? ", pointer" : "");
}

std::string declareProcedure(DeclarationContext &Context, const ModuleSymbol &Procedure,
                             const std::string &Name);

/// Declares a procedure's dummy arguments, each after those that its bounds mention.
class DummyWriter {
public:
  DummyWriter(DeclarationContext &Context, const ModuleSymbol &Procedure)
      : Context(Context), Waiting(Procedure.Dummies.begin(), Procedure.Dummies.end()) {}

  void declare(int Number) {
    const ModuleSymbol *Dummy = Context.File.find(Number);
    if (!Dummy || Waiting.erase(Number) == 0)
      return;
    const std::size_t FirstUsed = Context.UsedDummies.size();
    const std::string Lines = spell(*Dummy);
    for (std::size_t I = FirstUsed, End = Context.UsedDummies.size(); I < End; ++I)
      declare(Context.UsedDummies[I]);
    Text += Lines;
  }

  std::string Text;

private:
  std::string spell(const ModuleSymbol &Dummy) {
    if (Dummy.flavor() == "PROCEDURE")
      return declareProcedure(Context, Dummy, Dummy.Name);
    if (Dummy.takesAnything())
      return "type(*)" + (Dummy.intent() == "OUT" ? "" : spellIntent(Dummy)) +
             spellFlags(Dummy, {"OPTIONAL"}) + " :: " + Dummy.Name + "(..)\n!dir$ ignore_tkr(tk) " +
             Dummy.Name + "\n";
    return declareObject(Context, Dummy, Dummy.Name) + "\n";
  }

  DeclarationContext &Context;
  std::set<int> Waiting;
};

std::string declareResult(DeclarationContext &Context, const ModuleSymbol &Function) {
  const ModuleSymbol *Result = Context.File.find(Function.Result);
  if (Result && Result != &Function && Result->has("PROC_POINTER"))
    return declareProcedure(Context, *Result, "gw_result");
  return declareObject(Context, Result ? *Result : Function, "gw_result") + "\n";
}

std::string writeInterfaceBody(DeclarationContext &Context, const ModuleSymbol &Procedure,
                               const std::string &Name) {
  std::vector<StringRef> Names;
  DummyWriter Dummies(Context, Procedure);
  for (const int Number : Procedure.Dummies) {
    const ModuleSymbol *Dummy = Context.File.find(Number);
    Names.push_back(Dummy ? StringRef(Dummy->Name) : "*");
    Dummies.declare(Number);
  }
  std::string Prefix = Procedure.has("PURE") ? "pure " : "";
  if (Procedure.has("ELEMENTAL"))
    Prefix = Procedure.has("PURE") ? "elemental " : "impure elemental ";
  const bool IsFunction = Procedure.has("FUNCTION");
  const std::string Keyword = IsFunction ? "function" : "subroutine";
  return Prefix + Keyword + " " + Name + "(" + join(Names, ",") + ")" +
         (IsFunction ? " result(gw_result)" : "") + (Procedure.has("IS_BIND_C") ? " bind(c)" : "") +
         "\nimport\n" + Dummies.Text + (IsFunction ? declareResult(Context, Procedure) : "") +
         "end " + Keyword + "\n";
}

std::string declareProcedure(DeclarationContext &Context, const ModuleSymbol &Procedure,
                             const std::string &Name) {
  if (isIntrinsicProcedure(Procedure))
    return Context.fail();
  if (Procedure.Type.Interface != 0 || Procedure.has("PROCEDURE") ||
      !Procedure.hasExplicitInterface())
    return spellProcedureType(Context, Procedure) + spellIntent(Procedure) +
           spellFlags(Procedure, {"OPTIONAL"}) + " :: " + Name + "\n";
  std::string Text = Procedure.has("ABSTRACT") ? "abstract interface\n" : "interface\n";
  Text += writeInterfaceBody(Context, Procedure, Name) + "end interface\n";
  if (Procedure.has("PROC_POINTER"))
    Text += "pointer :: " + Name + "\n";
  if (Procedure.has("OPTIONAL"))
    Text += "optional :: " + Name + "\n";
  return Text;
}

// ---- Derived types ----

std::string spellPassing(const ModuleBinding &Binding) {
  if (Binding.IsNoPass)
    return ", nopass";
  return Binding.PassedDummy.empty() ? "" : ", pass(" + Binding.PassedDummy.str() + ")";
}

std::string declareComponent(DeclarationContext &Context, const ModuleComponent &Component) {
  const std::string NullDefault = Component.Value ? " => null()\n" : "\n";
  if (Component.has("PROC_POINTER"))
    return spellProcedureType(Context, Component) + spellPassing(Component.Passing) +
           " :: " + Component.Name + NullDefault;
  const std::string Text = declareObject(Context, Component, Component.Name);
  if (isPointer(Context.File, Component))
    return Text + NullDefault;
  if (!Component.Value || unwrap(Context.File, Component)->has("ALLOCATABLE"))
    return Text + "\n";
  return Text +
         Context.attempt([&] { return " = " + spellExpression(Context, *Component.Value); }) + "\n";
}

std::string declareBinding(DeclarationContext &Context, const ModuleSymbol &Type,
                           const ModuleBinding &Binding) {
  if (Binding.Procedure == 0) {
    std::string Text;
    for (const StringRef Specific : Binding.Specifics)
      if (Context.Table.require(Context.File.find(Type.boundProcedure(Specific))))
        Text += "generic :: " + Binding.Name + " => " + Specific.str() + "\n";
    return Text;
  }
  const std::string Procedure = Context.nameOf(Binding.Procedure);
  if (Binding.IsDeferred)
    return "procedure(" + Procedure + "), deferred" + spellPassing(Binding) +
           " :: " + Binding.Name + "\n";
  return "procedure" + spellPassing(Binding) +
         (Binding.IsNonOverridable ? ", non_overridable" : "") + " :: " + Binding.Name + " => " +
         Procedure + "\n";
}

std::string declareType(DeclarationContext &Context, const ModuleSymbol &Type,
                        const std::string &Name) {
  if (Type.has("PDT_TEMPLATE") || Type.has("PDT_TYPE"))
    return Context.fail();
  std::string Text = "type" + spellFlags(Type, {"ABSTRACT"});
  if (Type.has("IS_BIND_C"))
    Text += ", bind(c)";
  if (Type.parent())
    Text += ", extends(" + Context.nameOf(Type.parent()->Number) + ")";
  Text += " :: " + Name + (Type.has("SEQUENCE") ? "\nsequence\n" : "\n");
  for (const ModuleComponent &Component : drop_begin(Type.Components, Type.parent() ? 1 : 0))
    if (!Component.isHidden())
      Text += declareComponent(Context, Component);
  if (!Type.Bindings.empty())
    Text += "contains\n";
  for (const ModuleBinding &Binding : Type.Bindings)
    Text += Context.attempt([&] { return declareBinding(Context, Type, Binding); });
  return Text + "end type\n";
}

std::string declareNamelist(DeclarationContext &Context, const ModuleSymbol &Namelist,
                            const std::string &Name) {
  std::vector<std::string> Members;
  for (const int Member : Namelist.NamelistMembers)
    Members.push_back(Context.nameOf(Member));
  return "namelist /" + Name + "/ " + join(Members, ",") + "\n";
}

} // namespace

std::string declareSymbol(DeclarationContext &Context, const ModuleSymbol &Symbol,
                          const std::string &Name) {
  const StringRef Flavor = Symbol.flavor();
  if (Symbol.isType())
    return declareType(Context, Symbol, Name);
  if (Flavor == "PROCEDURE")
    return declareProcedure(Context, Symbol, Name);
  if (Flavor == "NAMELIST")
    return declareNamelist(Context, Symbol, Name);
  if (Flavor == "VARIABLE" && !Symbol.has("CRAY_POINTEE"))
    return declareObject(Context, Symbol, Name) + "\n";
  if (Flavor != "PARAMETER")
    return Context.fail();
  const std::string Text = declareObject(Context, Symbol, Name);
  return Text + " = " + spellExpression(Context, *Symbol.Value) + "\n";
}

} // namespace gangway::fortran
