// An expression is a list of its form, its type, its rank, and then parts that depend on the form.
#include "Fortran/Modules/Expressions.h"

#include "Fortran/Modules/Literals.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

std::string spellIfGiven(DeclarationContext &Context, const SExpression &Expression) {
  return Expression.isEmpty() ? "" : spellExpression(Context, Expression);
}

std::string spellOperation(DeclarationContext &Context, const SExpression &Operation) {
  StringRef Name = Operation[3].Text;
  Name.consume_back("_SIGN");
  const std::string First = spellExpression(Context, Operation[4]);
  if (Name == "PARENTHESES" || Name == "UPLUS")
    return "(" + First + ")";
  if (Name == "UMINUS" || Name == "NOT")
    return (Name == "NOT" ? "(.not." : "(-") + First + ")";
  // The others, such as AND and GT, are spelled between dots.
  const std::string Operator = StringSwitch<std::string>(Name)
                                   .Case("PLUS", "+")
                                   .Case("MINUS", "-")
                                   .Case("TIMES", "*")
                                   .Case("DIVIDE", "/")
                                   .Case("POWER", "**")
                                   .Case("CONCAT", "//")
                                   .Default(" ." + Name.lower() + ". ");
  return "(" + First + Operator + spellExpression(Context, Operation[5]) + ")";
}

/// From `(ELEMENT rank subscripts...)` or `(SECTION rank triplets... forms...)`.
std::string spellSubscripts(DeclarationContext &Context, const SExpression &List) {
  constexpr int RangeForm = 2;
  if (List[0].Text == "FULL")
    return "";
  const int Rank = std::min<int>(List[1].number(), List.Items.size());
  std::vector<std::string> Subscripts;
  for (int D = 0; D < Rank; ++D) {
    const bool IsSection = List[0].Text == "SECTION";
    const int First = 2 + (IsSection ? 3 * D : D);
    std::string Text = spellIfGiven(Context, List[First]);
    if (IsSection && List[2 + (3 * Rank) + D].number() == RangeForm) {
      Text += ":" + spellIfGiven(Context, List[First + 1]);
      if (!List[First + 2].isEmpty())
        Text += ":" + spellExpression(Context, List[First + 2]);
    }
    Subscripts.push_back(Text);
  }
  return "(" + join(Subscripts, ",") + ")";
}

/// From `(COMPONENT type component)`.
std::string spellComponent(DeclarationContext &Context, const SExpression &Reference) {
  for (const auto &[Number, Type] : Context.File.Symbols)
    for (const ModuleComponent &Component : Type.Components) {
      if (Component.Number != Reference[2].number())
        continue;
      if (Component.Name == "_data") // The object in a polymorphic variable.
        return "";
      if (Type.isExtension() && &Component == Type.Components.data())
        return "%" + Context.nameOf(Component.Type.Kind);
      return Component.isHidden() ? Context.fail() : "%" + Component.Name;
    }
  return Context.fail();
}

std::string spellRange(DeclarationContext &Context, const SExpression &First,
                       const SExpression &Last) {
  const std::string Start = spellIfGiven(Context, First);
  return "(" + Start + ":" + spellIfGiven(Context, Last) + ")";
}

std::string spellVariable(DeclarationContext &Context, const SExpression &Variable) {
  std::string Text = Context.nameOf(Variable[3].number());
  for (const SExpression &Reference : Variable[4].Items) {
    if (Reference[0].Text == "ARRAY")
      Text += spellSubscripts(Context, Reference[1]);
    else if (Reference[0].Text == "COMPONENT")
      Text += spellComponent(Context, Reference);
    else if (Reference[0].Text == "SUBSTRING")
      Text += spellRange(Context, Reference[1], Reference[2]);
    else
      return Context.fail();
  }
  return Text;
}

/// From `(FUNCTION type rank symbol arguments name 1 specific)`. An intrinsic has 0 for the 1.
std::string spellCall(DeclarationContext &Context, const SExpression &Call) {
  std::vector<std::string> Arguments;
  for (const SExpression &Argument : Call[4].Items) {
    const StringRef Keyword = Argument[0].Text;
    const bool HasKeyword = !Keyword.empty() && isAlpha(Keyword.front());
    if (!Argument[1].isEmpty())
      Arguments.push_back((HasKeyword ? Keyword.str() + "=" : "") +
                          spellExpression(Context, Argument[1]));
  }
  const std::string List = join(Arguments, ",");
  if (Call[6].number() == 1)
    return Context.nameOf(Call[7].number()) + "(" + List + ")";
  const ModuleSymbol *Function = Context.File.find(Call[3].number());
  if (!Function || Call[6].number() != 0)
    return Context.fail();
  if (!intrinsicModuleOf(*Function).empty())
    return Context.nameOf(Function->Number) + "(" + List + ")";
  if (!StringRef(Function->Name).starts_with("_"))
    return Function->Name + "(" + List + ")";
  const ModuleType Type(Call[1]);
  if (!StringRef(Function->Name).starts_with("__convert_") ||
      (Type.Category != "INTEGER" && Type.Category != "REAL"))
    return Context.fail();
  return (Type.Category == "REAL" ? "real(" : "int(") + List + "," + std::to_string(Type.Kind) +
         ")";
}

/// From `(ARRAY type rank ((value iterator)...) (extents))`.
std::string spellArray(DeclarationContext &Context, const SExpression &Array) {
  const ModuleType Type(Array[1]);
  std::string Text = "[";
  if (Type.Category == "DERIVED")
    Text += Context.nameOf(Type.Kind) + "::";
  else if (Type.Category != "CHARACTER" || Type.Length)
    Text += spellIntrinsicType(Context, Type) + "::";
  ListSeparator Comma(",");
  for (const SExpression &Element : Array[3].Items)
    Text += StringRef(Comma).str() +
            (Element[1].isEmpty() ? spellExpression(Context, Element[0]) : Context.fail());
  Text += "]";
  if (Array[2].number() <= 1)
    return Text;
  std::vector<StringRef> Extents;
  for (const SExpression &Extent : Array[4].Items)
    Extents.push_back(Extent.Text);
  return Extents.empty() ? Context.fail() : "reshape(" + Text + ",[" + join(Extents, ",") + "])";
}

/// A parent's components are listed one by one, since an abstract type has no constructor.
void listComponentValues(DeclarationContext &Context, const SExpression &Structure,
                         std::vector<std::string> &Values) {
  const ModuleSymbol *Type = Context.File.find(ModuleType(Structure[1]).Kind);
  if (!Type || Structure[0].Text != "STRUCTURE") {
    Context.fail();
    return;
  }
  for (const auto &[Position, Component] : enumerate(Type->Components)) {
    const SExpression &Value = Structure[3][Position][0];
    if (Component.isHidden() || Component.has("ALLOCATABLE"))
      continue;
    if (Position == 0 && Type->isExtension())
      listComponentValues(Context, Value, Values);
    else if (!Value.isEmpty() || !Component.Value)
      Values.push_back(Component.Name + "=" + spellExpression(Context, Value));
  }
}

std::string spellStructure(DeclarationContext &Context, const SExpression &Structure) {
  const ModuleSymbol *Type = Context.File.find(ModuleType(Structure[1]).Kind);
  if (!Type)
    return Context.fail();
  // Flang's intrinsic types have other components than gfortran's.
  if (const std::optional<IntrinsicEntity> Intrinsic = findIntrinsicEntity(*Type)) {
    if (Intrinsic->Module != "iso_c_binding")
      return Context.fail();
    return Context.nameOf(IntrinsicEntity{
        Intrinsic->Module, Intrinsic->Name == "c_ptr" ? "c_null_ptr" : "c_null_funptr"});
  }
  std::vector<std::string> Values;
  listComponentValues(Context, Structure, Values);
  return Context.nameOf(Type->Number) + "(" + join(Values, ",") + ")";
}

} // namespace

std::string spellExpression(DeclarationContext &Context, const SExpression &Expression) {
  const StringRef Form = Expression[0].Text;
  if (Form == "CONSTANT") {
    const std::optional<std::string> Literal = spellLiteral(Expression);
    return Literal ? *Literal : Context.fail();
  }
  if (Form == "OP")
    return spellOperation(Context, Expression);
  if (Form == "VARIABLE")
    return spellVariable(Context, Expression);
  if (Form == "FUNCTION")
    return spellCall(Context, Expression);
  if (Form == "ARRAY")
    return spellArray(Context, Expression);
  if (Form == "STRUCTURE")
    return spellStructure(Context, Expression);
  return Form == "NULL" ? "null()" : Context.fail();
}

std::string spellIntrinsicType(DeclarationContext &Context, const ModuleType &Type) {
  const std::string Kind = std::to_string(Type.Kind);
  if (is_contained({"INTEGER", "REAL", "COMPLEX", "LOGICAL"}, Type.Category))
    return Type.Category.lower() + "(" + Kind + ")";
  if (Type.Category != "CHARACTER")
    return Context.fail();
  std::string Length = Type.HasDeferredLength ? ":" : "*";
  if (Type.Length && !Type.HasDeferredLength)
    Length = spellExpression(Context, *Type.Length);
  return "character(len=" + Length + ",kind=" + Kind + ")";
}

} // namespace gangway::fortran
