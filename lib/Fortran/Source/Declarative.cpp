#include "Fortran/Source/Declarative.h"

#include "Directive/Grammar.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

constexpr StringRef LevelNames[] = {"gang", "worker", "vector", "seq"};

/// The innermost module, program, procedure or interface body that has the line.
const Scope *scopeAt(const Tree &Syntax, unsigned Line) {
  const Scope *Found = nullptr;
  for (const Scope &Each : Syntax.Scopes)
    if (Each.What != Scope::Kind::Construct && Each.Begin.Line != 0 && Each.Begin.Line <= Line &&
        Line <= Each.End.Line && (!Found || Each.Begin.Line > Found->Begin.Line))
      Found = &Each;
  return Found;
}

class Resolver {
public:
  Resolver(Program &Source, const Reporter &Target) : Read(Source), Report(Target) {}

  void run() {
    for (const Scope &Each : Read.Syntax->Scopes)
      if (Each.What == Scope::Kind::Procedure && Each.Own && !Each.Own->LinkName.empty())
        Read.Definitions[Each.Own->LinkName] = Each.Own;
    for (const Symbol &Each : Read.Syntax->Symbols)
      if (Each.Initial && Each.Name == noteNameOf(Each.Module))
        readNote(Each.Initial->Text);
    for (const WrittenDirective &Each : Read.Directives) {
      if (Each.isExecutable())
        continue;
      const Scope *Where = scopeAt(*Read.Syntax, Each.Begin.Line);
      if (!Where)
        Report.error(Each.Loc,
                     "this directive must stand among the declarations of a program unit");
      else if (Each.Kind == DirectiveKind::Routine)
        addRoutine(Each, *Where);
      else
        addDeclare(Each, *Where);
    }
  }

private:
  void readNote(StringRef Note) {
    for (const StringRef Entry : split(Note, ';')) {
      SmallVector<StringRef> Words;
      SplitString(Entry, Words);
      if (Words.size() == 5 && Words[0] == "routine") {
        RoutineInfo &Own = Read.Routines[Words[1].str()];
        Own.Parallelism = static_cast<ir::Level>(find(LevelNames, Words[2]) - LevelNames);
        Words[3].getAsInteger(10, Own.GangDimension);
        Own.BoundTo = Words[4] == "-" ? "" : Words[4];
      }
      if (Words.size() != 3 || Words[0] != "declare")
        continue;
      const auto *Syntax = find_if(clauseSyntaxes(),
                                   [&](const ClauseSyntax &Each) { return Each.Name == Words[2]; });
      for (const Symbol &Each : Read.Syntax->Symbols)
        if (Each.LinkName == Words[1] && Syntax != clauseSyntaxes().end())
          Read.Declared[&Each] = Syntax->Kind;
    }
  }

  /// A name that nothing declares is that of an external procedure.
  std::string linkNameOf(const std::string &Name, const Scope &Where) const {
    const Symbol *Named = Where.find(Name);
    if (Named && Named->IsResult && Named->Owner && Named->Owner->Own)
      Named = Named->Owner->Own;
    return Named && Named->IsProcedure ? Named->LinkName : externalName(Name, Read.Source.Language);
  }

  void addRoutine(const WrittenDirective &Written, const Scope &Where) {
    if (Written.RoutineName.empty() && !Where.Own) {
      Report.error(
          Written.Loc,
          "a 'routine' directive with no name must stand in a procedure or an interface body");
      return;
    }
    RoutineInfo Own;
    for (const Clause &Each : Written.Clauses) {
      if (const auto *Level = find(LevelNames, spelling(Each.Kind)); Level != std::end(LevelNames))
        Own.Parallelism = static_cast<ir::Level>(Level - LevelNames);
      if (Each.Kind == ClauseKind::Bind)
        Own.BoundTo = boundName(Each, Where);
      for (const ClauseArgument &Argument : Each.Arguments)
        if (!Argument.Value ||
            StringRef(Argument.Value->Text).getAsInteger(10, Own.GangDimension) ||
            Own.GangDimension < 1 || Own.GangDimension > 3)
          Report.error(Each.Loc, "a gang dimension must be 1, 2 or 3");
    }
    const std::string Name =
        Written.RoutineName.empty() ? Where.Own->LinkName : linkNameOf(Written.RoutineName, Where);
    // An internal procedure has no such name, and becomes part of the code that calls it.
    if (!Name.empty())
      Read.Routines[Name] = Own;
  }

  /// A string gives the symbol itself, but programs also write a Fortran name in quotes.
  std::string boundName(const Clause &Bind, const Scope &Where) const {
    const std::string &Name = Bind.Names.front();
    const std::string Linked = linkNameOf(StringRef(Name).lower(), Where);
    return !Bind.NameIsString || Read.Definitions.contains(Linked) ? Linked : Name;
  }

  void addDeclare(const WrittenDirective &Written, const Scope &Where) {
    for (const Clause &Each : Written.Clauses)
      for (const ClauseItem &Item : Each.Items) {
        std::vector<const Symbol *> Named = commonBlockOf(Item, Where);
        if (const Symbol *Var = Where.find(StringRef(Item.Text).split('(').first.lower()))
          Named = {Var};
        if (Named.empty() || Named.front()->IsProcedure)
          Report.error(Item.Base.Loc,
                       "'" + Item.Text +
                           "' is not a variable or a common block that is declared here");
        else if (Where.What == Scope::Kind::Module &&
                 ClauseSet{ClauseKind::Copy, ClauseKind::Copyout, ClauseKind::Present}.contains(
                     Each.Kind))
          Report.error(Each.Loc, "clause '" + spelling(Each.Kind) +
                                     "' is not allowed on a 'declare' directive in a module");
        for (const Symbol *Var : Named)
          if (!Var->IsConstant) {
            Read.Declared[Var] = Each.Kind;
            Read.Declarations.push_back({Var, &Each, &Item, &Written, &Where});
          }
      }
  }

  Program &Read;
  const Reporter &Report;
};

} // namespace

std::string noteNameOf(StringRef Module, StringRef Prefix) {
  return (Prefix + utohexstr(xxh3_64bits(Module), /*LowerCase=*/true)).str();
}

void resolveDeclarativeDirectives(Program &Read, const Reporter &Report) {
  Resolver(Read, Report).run();
}

std::vector<const Symbol *> commonBlockOf(const ClauseItem &Item, const Scope &Where) {
  for (const Scope *Each = &Where; Each && isCommonBlock(Item); Each = Each->Parent)
    if (const auto Found = Each->CommonBlocks.find(StringRef(Item.Text).trim('/').lower());
        Found != Each->CommonBlocks.end())
      return Found->second;
  return {};
}

const Expr &nameFor(const Program &Read, const Symbol &Var, const Scope &Where) {
  return Read.Syntax->Exprs.emplace_back(Expr{.What = Expr::Kind::Name,
                                              .Ty = Var.Ty,
                                              .Rank = Var.rank(),
                                              .Sym = &Var,
                                              .Text = Where.nameOf(Var).value_or(Var.Name)});
}

std::vector<const Expr *> designatorsOf(const Program &Read, const Stmt &Marker,
                                        const ClauseItem &Item, const Scope &Where) {
  if (!isCommonBlock(Item))
    return {Marker.Items[Item.Base.Number]};
  std::vector<const Expr *> All;
  for (const Symbol *Each : commonBlockOf(Item, Where))
    All.push_back(&nameFor(Read, *Each, Where));
  if (All.empty())
    All.push_back(&Read.Syntax->Exprs.emplace_back());
  return All;
}

std::vector<std::string> notesFor(const Program &Read, const Scope &Module) {
  std::string Note;
  bool Allocates = false;
  for (const Symbol &Each : Read.Syntax->Symbols) {
    if (Each.Owner != &Module || Each.LinkName.empty())
      continue;
    if (const auto Found = Read.Routines.find(Each.LinkName); Found != Read.Routines.end())
      Note += formatv("routine {0} {1} {2} {3};", Each.LinkName,
                      LevelNames[static_cast<unsigned>(Found->second.Parallelism)],
                      Found->second.GangDimension,
                      Found->second.BoundTo.empty() ? "-" : Found->second.BoundTo);
    if (const auto Found = Read.Declared.find(&Each); Found != Read.Declared.end()) {
      Note += formatv("declare {0} {1};", Each.LinkName, spelling(Found->second));
      Allocates |= Each.isIndirect();
    }
  }
  if (Note.empty() || !Module.Ancestor.empty())
    return {};
  constexpr size_t PieceLength = 48;
  std::vector<std::string> Pieces;
  for (size_t Start = 0; Start < Note.size(); Start += PieceLength)
    Pieces.push_back("'" + Note.substr(Start, PieceLength) + "'");
  std::vector<std::string> All = {"character(*), parameter, public :: " + noteNameOf(Module.Name) +
                                  " = " + join(Pieces, " // ")};
  if (Allocates)
    All.push_back("integer, parameter, public :: " + noteNameOf(Module.Name, AllocatingNotePrefix) +
                  " = 1");
  return All;
}

} // namespace gangway::fortran
