// After a line with its version, a file has eight lists: intrinsic operators, defined operators,
// generic interfaces, common blocks, equivalences, OpenMP reductions, symbols and public names.
#include "Fortran/Modules/ModuleFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <array>
#include <zlib.h>

using namespace llvm;

namespace gangway::fortran {

ModuleType::ModuleType(const SExpression &List)
    : Category(List[0].Text), Kind(List[1].number()), Interface(List[2].number()),
      Length(List[6][0].isEmpty() ? nullptr : &List[6][0]),
      HasDeferredLength(List.has("DEFERRED_CL")) {}

bool ModuleObject::has(StringRef Flag) const {
  return any_of(Attributes->from(7), [&](const SExpression &Each) { return Each.Text == Flag; });
}

const ModuleSymbol *ModuleSymbol::parent() const {
  return isExtension() && !Components.empty() ? File->find(Components[0].Type.Kind) : nullptr;
}

int ModuleSymbol::boundProcedure(StringRef Binding) const {
  SmallPtrSet<const ModuleSymbol *, 8> Seen;
  for (const ModuleSymbol *Each = this; Each && Seen.insert(Each).second; Each = Each->parent())
    for (const ModuleBinding &Own : Each->Bindings)
      if (Own.Name == Binding)
        return Own.Procedure;
  return 0;
}

const ModuleSymbol *ModuleFile::find(int Number) const {
  const auto Found = Symbols.find(Number);
  return Found == Symbols.end() ? nullptr : &Found->second;
}

namespace {

constexpr int OldestFormat = 15, NewestFormat = 16;

/// The comparisons come twice, because gfortran keeps `==` and `.eq.` apart.
std::string intrinsicOperator(std::size_t Number) {
  static constexpr std::array Operators{
      "+",  "-", "+",  "-", "*",  "/",  "**", "//", ".and.", ".or.", ".eqv.", ".neqv.", "==",
      "/=", ">", ">=", "<", "<=", "==", "/=", ">",  ">=",    "<",    "<=",    ".not."};
  return Number < Operators.size() ? "operator(" + std::string(Operators[Number]) + ")"
                                   : "assignment(=)";
}

std::string definedOperator(StringRef Name) { return "operator(." + Name.str() + ".)"; }

std::string genericName(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Case("_dtio_formatted_read", "read(formatted)")
      .Case("_dtio_formatted_write", "write(formatted)")
      .Case("_dtio_unformatted_read", "read(unformatted)")
      .Case("_dtio_unformatted_write", "write(unformatted)")
      .Default(Name)
      .str();
}

void appendNumbers(std::vector<int> &Numbers, ArrayRef<SExpression> Items) {
  for (const SExpression &Item : Items)
    Numbers.push_back(Item.number());
}

/// From `(PUBLIC DEFERRED PASS SPECIFIC NO_PPC 'self' 1 25)`.
ModuleBinding readBinding(std::string Name, const SExpression &List) {
  ModuleBinding Binding;
  Binding.Name = std::move(Name);
  Binding.IsDeferred = List[1].Text == "DEFERRED";
  Binding.IsNonOverridable = List[1].Text == "NON_OVERRIDABLE";
  Binding.IsNoPass = List[2].Text == "NOPASS";
  Binding.PassedDummy = List[5].Text;
  Binding.Procedure = List[7].number();
  for (std::size_t I = 1; I < List[7].Items.size(); I += 2)
    Binding.Specifics.push_back(List[7][I].Text);
  return Binding;
}

/// From `((final procedures) (named bindings) (defined operators) (intrinsic operators))`.
std::vector<ModuleBinding> readBindings(const SExpression &List) {
  std::vector<ModuleBinding> Bindings;
  for (const SExpression &Each : List[1].Items)
    Bindings.push_back(readBinding(genericName(Each[0].Text), Each[1]));
  for (const SExpression &Each : List[2].Items)
    Bindings.push_back(readBinding(definedOperator(Each[0].Text), Each[1]));
  for (const SExpression &Each : List[3].Items)
    Bindings.push_back(readBinding(intrinsicOperator(Each[0].number()), Each[1]));
  return Bindings;
}

ModuleComponent readComponent(const SExpression &List) {
  ModuleComponent Component;
  Component.Number = List[0].number();
  Component.Name = List[1].Text.lower();
  Component.Type = ModuleType(List[2]);
  Component.Shape = &List[3];
  Component.Attributes = &List[6];
  Component.Value = List[8].isEmpty() ? nullptr : &List[8];
  Component.Passing = readBinding({}, List[9]);
  return Component;
}

/// `Fields` are a number, a name, a module, a binding label, a scope and a list of all the rest.
bool readSymbol(ModuleFile &File, ArrayRef<SExpression> Fields) {
  ModuleSymbol &Symbol = File.Symbols[Fields[0].number()];
  Symbol.File = &File;
  Symbol.Number = Fields[0].number();
  Symbol.Name = Fields[1].Text.lower();
  Symbol.Module = Fields[2].Text;
  Symbol.BindingLabel = Fields[3].Text;

  const SExpression &List = Fields[5];
  Symbol.Attributes = &List[0];
  for (const SExpression &Each : List[1].Items)
    Symbol.Components.push_back(readComponent(Each));
  // The components' default access follows them, if there are any.
  std::size_t Next = Symbol.Components.empty() ? 2 : 3;
  Symbol.Type = ModuleType(List[Next]);
  Next += 3; // The dummies' scope and the next variable of a common block are of no use here.
  appendNumbers(Symbol.Dummies, List[Next++].Items);
  if (Symbol.flavor() == "PARAMETER")
    Symbol.Value = &List[Next++];
  Symbol.Shape = &List[Next++];
  Symbol.Result = List[Next++].number();
  if (Symbol.has("CRAY_POINTEE"))
    ++Next;
  Symbol.Bindings = readBindings(List[Next]);
  appendNumbers(Symbol.NamelistMembers, List[Next + 2].Items);
  Symbol.IntrinsicNumber = List[Next + 4].number();
  return Symbol.Number > 0 && !Symbol.Type.Category.empty() && !List[Next + 4].IsList;
}

void readExports(ModuleFile &File) {
  const SExpression &Lists = File.Lists;
  for (const auto &[Number, Each] : enumerate(Lists[0].Items))
    if (!Each.isEmpty())
      appendNumbers(File.Exports[intrinsicOperator(Number)].Specifics, Each.Items);
  for (const SExpression &Each : Lists[1].Items)
    appendNumbers(File.Exports[definedOperator(Each[0].Text)].Specifics, Each.from(2));
  for (const SExpression &Each : Lists[2].Items)
    appendNumbers(File.Exports[genericName(Each[0].Text)].Specifics, Each.from(2));

  // Each name is followed by whether it is ambiguous, and by its symbol.
  const SExpression &Names = Lists[7];
  for (std::size_t I = 0; I < Names.Items.size(); I += 3) {
    const StringRef Name = Names[I].Text;
    const ModuleSymbol *Symbol = File.find(Names[I + 2].number());
    if (!Symbol || Symbol->flavor() == "MODULE" || Name.empty() || !isAlpha(Name.front()))
      continue;
    // Two generic interfaces of one name are merged, and so are never ambiguous.
    if (Names[I + 1].number() != 0 && !Symbol->has("GENERIC"))
      continue;
    ModuleExport &Export = File.Exports[Name.lower()];
    (Symbol->isType() ? Export.Type : Export.Other) = Symbol->Number;
  }
}

/// gfortran also lists a type-bound operator among its module's operators. Declaring it in both
/// places would make it ambiguous.
void dropBoundOperators(ModuleFile &File) {
  for (const auto &[Number, Type] : File.Symbols)
    for (const ModuleBinding &Binding : Type.Bindings) {
      const auto Operator = File.Exports.find(Binding.Name);
      if (Operator != File.Exports.end() && StringRef(Binding.Name).contains('('))
        for (const StringRef Specific : Binding.Specifics)
          std::erase(Operator->second.Specifics, Type.boundProcedure(Specific));
    }
}

bool readLists(ModuleFile &File) {
  constexpr std::size_t FieldCount = 6;
  ArrayRef<SExpression> Fields = File.Lists[6].Items;
  if (File.Lists.Items.size() != 8 || Fields.size() % FieldCount != 0)
    return false;
  for (; !Fields.empty(); Fields = Fields.drop_front(FieldCount))
    if (!readSymbol(File, Fields))
      return false;
  for (const SExpression &Set : File.Lists[4].Items)
    for (const SExpression &Member : Set.Items)
      if (const auto Found = File.Symbols.find(Member[3].number()); Found != File.Symbols.end())
        Found->second.IsEquivalenced = true;
  readExports(File);
  dropBoundOperators(File);
  return true;
}

bool decompress(const std::string &Path, std::string &Text) {
  gzFile Stream = gzopen(Path.c_str(), "rb");
  if (!Stream)
    return false;
  std::array<char, 1 << 16> Buffer;
  int Count = 0;
  while ((Count = gzread(Stream, Buffer.data(), Buffer.size())) > 0)
    Text.append(Buffer.data(), Count);
  return gzclose(Stream) == Z_OK && Count == 0;
}

} // namespace

Expected<std::unique_ptr<ModuleFile>> readModuleFile(const std::string &Path, StringRef Name) {
  const auto Fail = [&](const Twine &Problem) {
    return createStringError("module file '" + Path + "' " + Problem);
  };
  auto File = std::make_unique<ModuleFile>();
  File->Name = Name.str();
  if (!decompress(Path, File->Text))
    return Fail("is damaged or cannot be read");

  auto [Heading, Body] = StringRef(File->Text).split('\n');
  if (!Heading.consume_front("GFORTRAN module version '") ||
      Heading.consumeInteger(10, File->Format))
    return Fail("was not written by gfortran; compile the module again");
  if (File->Format < OldestFormat || File->Format > NewestFormat)
    return Fail("has gfortran's format " + Twine(File->Format) + ", but only formats " +
                Twine(OldestFormat) + " and " + Twine(NewestFormat) + " can be read");

  File->Lists = parseSExpressions(Body).value_or(SExpression());
  if (!readLists(*File))
    return Fail("is damaged; compile the module again");
  return File;
}

} // namespace gangway::fortran
