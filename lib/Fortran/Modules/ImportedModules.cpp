#include "Fortran/Modules/ImportedModules.h"

#include "Fortran/Modules/Declarations.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

/// Writes the small module that offers a file's public names.
class ExportWriter {
public:
  ExportWriter(EntityTable &Table, const ModuleFile &File, bool IsExtended)
      : Table(Table), File(File), IsExtended(IsExtended) {}

  std::string write(const StringSet<> &Words) {
    for (const auto &[Name, Export] : File.Exports)
      if (Words.contains(Name) || StringRef(Name).contains('('))
        offer(Name, Export);
    return "module " + File.Name + "\n" + Uses + Declarations + "end module\n";
  }

private:
  /// A submodule may define the procedure with no declarations of its own, so the module itself
  /// must have the interface, with the true name of the result.
  bool declareSeparate(const ModuleSymbol &Procedure) {
    DeclarationContext Context{Table, File};
    std::string Text = declareSymbol(Context, Procedure, Procedure.Name);
    const auto Replace = [&](StringRef Old, StringRef New) {
      if (const size_t Place = Text.find(Old); Place != std::string::npos)
        Text.replace(Place, Old.size(), New);
    };
    Replace("interface\n", "interface\nmodule ");
    Replace("\nimport\n", "\n");
    const ModuleSymbol *Found = File.find(Procedure.Result);
    const std::string &Result = Found ? Found->Name : Procedure.Name;
    Replace(" result(gw_result)", Result == Procedure.Name ? "" : " result(" + Result + ")");
    Replace("gw_result", Result);
    if (Context.HasFailed)
      return false;
    Uses += "use gangway_imported\n";
    Declarations += Text;
    return true;
  }

  void offer(const std::string &Name, const ModuleExport &Export) {
    const ModuleSymbol *Symbol = File.find(Export.Type != 0 ? Export.Type : Export.Other);
    if (Symbol && Symbol->has("INTRINSIC") && intrinsicModuleOf(*Symbol).empty()) {
      if (Symbol->flavor() == "PROCEDURE" && Symbol->Name == Name)
        Declarations += "intrinsic :: " + Name + "\n";
      Symbol = nullptr;
    }
    // A name that is only generic has a symbol too, which stands for no procedure.
    if (Symbol && Symbol->has("GENERIC") && !is_contained(Export.Specifics, Symbol->Number) &&
        intrinsicModuleOf(*Symbol).empty())
      Symbol = nullptr;
    if (IsExtended && Symbol && Symbol->Name == Name && Export.Specifics.empty() &&
        Symbol->has("MODULE_PROCEDURE") && declareSeparate(*Symbol))
      return;
    const Entity *Named = Table.require(Symbol);
    if (Named)
      Uses += "use gangway_imported, only: " + Name + " => " + Named->Name + "\n";
    offerGeneric(Name, Export, Named);
  }

  void offerGeneric(const std::string &Name, const ModuleExport &Export, const Entity *Namesake) {
    SetVector<const Entity *> Specifics;
    for (const int Number : Export.Specifics) {
      const ModuleSymbol *Symbol = File.find(Number);
      if (!Symbol || Symbol->isType())
        continue;
      const StringRef Intrinsic = intrinsicModuleOf(*Symbol);
      if (Intrinsic.empty()) {
        if (const Entity *Specific = Table.require(Symbol))
          Specifics.insert(Specific);
      } else if (StringRef(Name).contains('(')) {
        Uses += "use, intrinsic :: " + Intrinsic.str() + ", only: " + Name + "\n";
      }
    }
    if (Specifics.empty())
      return;
    Declarations += "interface " + Name + "\n";
    for (const Entity *Specific : Specifics) {
      if (Specific != Namesake && Used.insert(Specific).second)
        Uses += "use gangway_imported, only: " + Specific->Name + "\n";
      Declarations += "procedure " + (Specific == Namesake ? Name : Specific->Name) + "\n";
    }
    Declarations += "end interface\n";
  }

  EntityTable &Table;
  const ModuleFile &File;
  bool IsExtended;
  std::string Uses, Declarations;
  SmallPtrSet<const Entity *, 16> Used;
};

/// Writes the declaration of each entity, and of those that it needs in turn. Returns whether all
/// could be written, and adds the others to `Refused`.
bool declareAll(EntityTable &Table, StringSet<> &Refused) {
  const std::size_t RefusedBefore = Refused.size();
  // NOLINTNEXTLINE(modernize-loop-convert): the table grows meanwhile.
  for (std::size_t I = 0; I < Table.Entities.size(); ++I) {
    Entity &Each = Table.Entities[I];
    if (!Each.Symbol)
      continue;
    DeclarationContext Context{Table, *Each.Symbol->File};
    Each.Declaration = declareSymbol(Context, *Each.Symbol, Each.Name);
    Each.Needs = std::move(Context.Needs);
    if (Context.HasFailed)
      Refused.insert(Each.Key);
  }
  return Refused.size() == RefusedBefore;
}

/// Puts the declarations in an order that Fortran accepts. Types come first, since a type may name
/// a later interface and point to a later type. It needs only the types that it contains.
class DeclarationOrder {
public:
  explicit DeclarationOrder(EntityTable &Table) : Table(Table) {}

  std::string write() {
    for (const Entity &Each : Table.Entities)
      if (!Each.Symbol)
        Text += ("use, intrinsic :: " + Each.Intrinsic.Module + ", only: " + Each.Name + " => " +
                 Each.Intrinsic.Name + "\n")
                    .str();
    for (const Entity &Each : Table.Entities)
      if (Each.Symbol && Each.Symbol->isType())
        place(&Each);
    for (const Entity &Each : Table.Entities)
      place(&Each);
    return "module gangway_imported\n" + Text + "end module\n";
  }

private:
  void place(const Entity *Next) {
    if (!Next || !Next->Symbol || !Placed.insert(Next).second)
      return;
    if (!Next->Symbol->isType())
      for (const Entity *Needed : Next->Needs)
        place(Needed);
    for (const ModuleComponent &Component : Next->Symbol->Components)
      if (Component.Type.Category == "DERIVED" && !Component.isHidden() &&
          !Component.has("POINTER") && !Component.has("ALLOCATABLE") &&
          !Component.has("PROC_POINTER"))
        place(Table.require(Next->Symbol->File->find(Component.Type.Kind)));
    Text += Next->Declaration;
  }

  EntityTable &Table;
  SmallPtrSet<const Entity *, 32> Placed;
  std::string Text;
};

ImportedEntity describe(const ModuleSymbol &Symbol) {
  ImportedEntity Result{Symbol.Module.str(), Symbol.Name, {}, false, Symbol.IsEquivalenced};
  const bool IsVariable = Symbol.flavor() == "VARIABLE" || Symbol.has("PROC_POINTER");
  const bool IsProcedure = !IsVariable && Symbol.flavor() == "PROCEDURE" && !Symbol.has("ABSTRACT");
  Result.IsModuleProcedure = IsProcedure && (Symbol.has("MODULE_PROCEDURE") ||
                                             (Symbol.isFromModule() && !Symbol.has("EXTERNAL")));
  if ((!IsVariable && !IsProcedure) || Symbol.has("IN_COMMON") || Symbol.IsEquivalenced)
    return Result;
  if (!Symbol.BindingLabel.empty())
    Result.LinkName = Symbol.BindingLabel.str();
  else if (IsVariable || Result.IsModuleProcedure)
    Result.LinkName = "__" + Result.Module + "_MOD_" + Result.Name;
  else
    Result.LinkName = Result.Name + "_";
  return Result;
}

/// Every line but the last of a statement is full, so a break may fall inside a string.
std::string toFixedForm(StringRef Text) {
  constexpr std::size_t Width = 66;
  std::string Result;
  for (StringRef Line : split(Text.rtrim('\n'), '\n')) {
    const bool IsDirective = Line.consume_front("!dir$ ");
    for (char Mark = ' '; !Line.empty(); Line = Line.substr(Width), Mark = '&')
      Result +=
          (Twine(IsDirective ? "!dir$" : "     ") + Twine(Mark) + Line.take_front(Width) + "\n")
              .str();
  }
  return Result;
}

std::optional<std::string> findModuleFile(StringRef Name, ArrayRef<std::string> Folders) {
  for (const std::string &Folder : Folders) {
    SmallString<128> Path(Folder);
    sys::path::append(Path, Name);
    if (sys::fs::is_regular_file(Path))
      return std::string(Path);
  }
  return std::nullopt;
}

} // namespace

Expected<ImportedModules> importModules(ArrayRef<std::string> Names, ArrayRef<std::string> Folders,
                                        const StringSet<> &Words, SourceForm Form,
                                        const StringMap<std::string> &Parents) {
  ImportedModules Result;
  std::vector<std::unique_ptr<ModuleFile>> Files;
  StringSet<> Seen;
  for (const StringRef Given : Names) {
    const std::string Name = Given.lower();
    if (!Seen.insert(Name).second)
      continue;
    std::optional<std::string> Path;
    if (const auto Parent = Parents.find(Name); Parent != Parents.end())
      Path = findModuleFile(Name + (Parent->second.empty() ? "" : "@" + Parent->second) + ".smod",
                            Folders);
    if (!Path)
      Path = findModuleFile(Name + ".mod", Folders);
    if (!Path)
      Result.Missing.push_back(Name);
    else if (Error Failure = readModuleFile(*Path, Name).moveInto(Files.emplace_back()))
      return Failure;
  }
  if (Files.empty())
    return Result;

  // What cannot be declared takes with it whatever depends on it, so each refusal starts a new
  // round.
  StringSet<> Refused;
  while (true) {
    EntityTable Table(Files, Refused);
    std::string Exports;
    for (const auto &File : Files) {
      Exports += ExportWriter(Table, *File, Parents.contains(File->Name)).write(Words);
      if (const std::string Parent = Parents.lookup(File->Name); !Parent.empty())
        Exports += "submodule (" + File->Name + ") " + Parent + "\nend submodule\n";
    }
    if (!declareAll(Table, Refused))
      continue;
    Result.Text = DeclarationOrder(Table).write() + Exports;
    if (Form == SourceForm::Fixed)
      Result.Text = toFixedForm(Result.Text);
    for (const Entity &Each : Table.Entities)
      if (Each.Symbol)
        Result.Entities[Each.Name] = describe(*Each.Symbol);
    return Result;
  }
}

} // namespace gangway::fortran
