#include "Fortran/Source/Program.h"

#include "Fortran/Modules/ImportedModules.h"
#include "Fortran/Source/Constructs.h"
#include "Fortran/Source/Declarative.h"
#include "Toolchain/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

constexpr StringRef ImportingModule = "gangway_imported";

/// Also imports the note that each module with directives has; see Declarative.h.
Expected<ImportedModules> importAll(const SourceText &Source, const SearchPaths &Paths,
                                    SourceForm Form) {
  Vocabulary Used = vocabularyOf(Source);
  for (size_t Noted = 0;;) {
    for (; Noted < Used.Modules.size(); ++Noted) {
      Used.Words.insert(noteNameOf(Used.Modules[Noted]));
      Used.Words.insert(noteNameOf(Used.Modules[Noted], AllocatingNotePrefix));
    }
    Expected<ImportedModules> Result =
        importModules(Used.Modules, Paths.Modules, Used.Words, Form, Used.Parents);
    if (!Result)
      return Result;
    // A module may pass on an entity of another without that one's note.
    for (const auto &Each : Result->Entities)
      if (const std::string &Home = Each.second.Module;
          !Each.second.LinkName.empty() && !Home.empty() && !is_contained(Used.Modules, Home))
        Used.Modules.push_back(Home);
    if (Noted == Used.Modules.size())
      return Result;
    std::sort(Used.Modules.begin() + static_cast<ptrdiff_t>(Noted), Used.Modules.end());
  }
}

/// The text for Flang, and for each of its lines the number of the source's line, or 0.
class FlangText {
public:
  FlangText(const Program &Read, StringRef Imported)
      : Text(Imported), Origins(Imported.count('\n')) {
    const SourceText &Source = Read.Source;
    size_t Next = 0;
    for (unsigned Line = 1; Line <= Source.Lines.size(); ++Line) {
      if (Next < Read.Directives.size() && Read.Directives[Next].Begin.Line == Line) {
        if (const WrittenDirective &Each = Read.Directives[Next]; Each.isExecutable())
          for (const std::string &Part : layOut(markerFor(Each, Next), Source.Language))
            add(Part, Line);
        ++Next;
      }
      // Flang would obey its own directives, and takes `#` for the preprocessor's.
      const StringRef Own = Source.Lines[Line - 1].Text;
      if (!Source.isComment(Line - 1) && !Own.starts_with("#"))
        add(Own, Line);
    }
  }

  void translate(Position &Where) const {
    Where.Line = Where.Line == 0 || Where.Line > Origins.size() ? 0 : Origins[Where.Line - 1];
  }

  std::string Text;

private:
  static std::string markerFor(const WrittenDirective &Written, size_t Number) {
    return "call " + std::string(MarkerPrefix) + std::to_string(Number) + "(" +
           join(Written.Expressions, ", ") + ")";
  }

  void add(StringRef Line, unsigned Origin) {
    (Text += Line) += '\n';
    Origins.push_back(Origin);
  }

  std::vector<unsigned> Origins;
};

void translatePositions(const FlangText &Text, Tree &Syntax) {
  for (Tree::Message &Each : Syntax.Errors)
    Text.translate(Each.Where);
  for (Symbol &Each : Syntax.Symbols)
    Text.translate(Each.Declared);
  for (Stmt &Each : Syntax.Stmts)
    for (Position *Where : {&Each.Begin, &Each.End})
      Text.translate(*Where);
  for (Scope &Each : Syntax.Scopes)
    for (Position *Where : {&Each.Begin, &Each.End, &Each.BodyEnd})
      Text.translate(*Where);
}

/// Gives each symbol the name that gfortran gives it in the object file.
void nameSymbols(const ImportedModules &Imported, const Dialect &Language, Tree &Syntax) {
  for (Symbol &Each : Syntax.Symbols) {
    const Scope *Owner = Each.Owner;
    const bool IsOfModule = Owner && Owner->What == Scope::Kind::Module;
    if (const auto Found = Imported.Entities.find(Each.Name);
        IsOfModule && Owner->Name == ImportingModule && Found != Imported.Entities.end()) {
      Each.Name = Found->second.Name;
      Each.Module = Found->second.Module;
      Each.LinkName = Found->second.LinkName;
      Each.IsModuleProcedure = Found->second.IsModuleProcedure;
      Each.SharesStorage = Found->second.IsEquivalenced;
      continue;
    }
    if (IsOfModule)
      Each.Module = Owner->Name;
    if (Each.CommonBlock)
      Each.LinkName =
          Each.CommonBlock->empty() ? "__BLNK__" : externalName(*Each.CommonBlock, Language);
    else if (!Each.BindName.empty())
      Each.LinkName = Each.BindName;
    else if (Each.IsProcedure && !Each.IsModuleProcedure && !Each.isInternal() && !Each.IsPointer)
      Each.LinkName = externalName(Each.Name, Language);
    else if (IsOfModule && !Each.SharesStorage)
      Each.LinkName = "__" +
                      (Owner->Ancestor.empty() ? Owner->Name
                       : Each.IsProcedure      ? Owner->Ancestor
                                               : Owner->Ancestor + "." + Owner->Name) +
                      "_MOD_" + Each.Name;
  }
  for (DerivedType &Each : Syntax.Types)
    if (const auto Found = Imported.Entities.find(Each.Name); Found != Imported.Entities.end())
      Each.Name = Found->second.Name;
}

} // namespace

std::string externalName(StringRef Name, const Dialect &Language) {
  if (!Language.AddsUnderscore)
    return Name.str();
  return Name.str() + (Language.AddsSecondUnderscore && Name.contains('_') ? "__" : "_");
}

std::string Program::problemIn(Position Begin, Position End) const {
  for (const Tree::Message &Each : Syntax->Errors)
    if (Each.Where.Line >= Begin.Line && Each.Where.Line <= End.Line)
      return Each.Text;
  // The fault is then in a declaration that the statement depends on.
  for (const Tree::Message &Each : Syntax->Errors)
    if (Each.Where.Line != 0 && Each.Where.Line < Begin.Line)
      return Each.Text + " (line " + std::to_string(Source.Lines[Each.Where.Line - 1].Number) + ")";
  return "its type is not known";
}

bool allocatesDeclared(const SourceText &Source, const SearchPaths &Paths) {
  // gfortran reports a module file that cannot be read.
  const std::optional<ImportedModules> Imported =
      expectedToOptional(importAll(Source, Paths, SourceForm::Free));
  const auto AnyName = [&](function_ref<bool(StringRef)> Test) {
    return any_of(Imported->Entities, [&](const auto &Each) { return Test(Each.second.Name); });
  };
  if (!Imported || !AnyName([](StringRef Name) { return Name.starts_with(AllocatingNotePrefix); }))
    return false;
  // An assignment may allocate too, and a `use` may have given the variable any name.
  static const Regex Assignment("(^|[); \t])([a-z][a-z0-9_$]*) *= *[^=>]"),
      Renaming("^[ \t]*use.*=>");
  return any_of(statementsOf(Source), [&](const JoinedStatement &Each) {
    SmallVector<StringRef> Parts;
    return StringRef(Each.Text).contains("alloc") || Renaming.match(Each.Text) ||
           (Assignment.match(Each.Text, &Parts) &&
            AnyName([&](StringRef Name) { return Name == Parts[2]; }));
  });
}

bool readProgram(Program &Result, const SearchPaths &Paths, Workspace &Files,
                 const Reporter &Report, DirectiveOptions Options) {
  const Dialect &Language = Result.Source.Language;
  append_range(Result.Directives, readDirectives(Result.Source, Result.Places, Report, Options));
  if (Report.errorCount() != 0)
    return false;
  Expected<ImportedModules> Imported =
      importAll(Result.Source, Paths, Language.IsFixedForm ? SourceForm::Fixed : SourceForm::Free);
  if (!Imported)
    return Report.error({}, toString(Imported.takeError()));

  const FlangText Text(Result, Imported->Text);
  const ParseRequest Request{Files.path("flang-input"), Language, Paths.FlangModules,
                             Files.path("flang-modules")};
  if (Error Problem = joinErrors(writeFile(Request.File, Text.Text),
                                 errorCodeToError(sys::fs::create_directories(Request.Scratch))))
    return Report.error({}, toString(std::move(Problem)));
  Result.Syntax = parseWithFlang(Request);
  translatePositions(Text, *Result.Syntax);
  if (!Result.Syntax->IsParsed) {
    const Tree::Message First = Result.Syntax->Errors.empty()
                                    ? Tree::Message{{1, 1}, "syntax error"}
                                    : Result.Syntax->Errors.front();
    return Report.error(Result.Places.encode(First.Where), "cannot read this file: " + First.Text);
  }
  nameSymbols(*Imported, Language, *Result.Syntax);
  Result.CopiesDeeply = Options.CopiesDeeply;
  nestConstructs(Result, Report);
  resolveDeclarativeDirectives(Result, Report);
  if (Options.OffloadsConcurrentLoops)
    offloadConcurrentLoops(Result);
  return Report.errorCount() == 0;
}

} // namespace gangway::fortran
