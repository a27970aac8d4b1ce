#include "Fortran/Text/HostText.h"

#include "Directive/Grammar.h"
#include "Fortran/Host/LastingLocals.h"
#include "Fortran/Source/Declarative.h"
#include "Fortran/Text/Multicore.h"
#include "Fortran/Text/Neighbours.h"
#include "Fortran/Text/Stretches.h"
#include "Fortran/Walk.h"
#include "Launcher/FusedLauncher.h"
#include "Launcher/ModuleText.h"
#include "Launcher/MulticoreText.h"
#include "gangway/abi.h"

#include "llvm/Support/Path.h"

namespace gangway::fortran {
namespace {

using Layer = Bracket::Layer;
using Role = HostSite::Role;

/// Makes the names of `host_data` stand for the device's copies. An element of a pointer cannot be
/// passed for an array, so most are associate names; but only a pointer can be passed as absent.
void declareDeviceNames(llvm::ArrayRef<DeviceName> Names, Bracket &Own) {
  Statements Pointing, Associations;
  Own.Opening.emplace_back("  block");
  for (const auto [Number, Each] : llvm::enumerate(Names)) {
    const std::string Pointer = Each.IsPointer ? Each.Name : "gangway_p" + std::to_string(Number);
    Statements Extents, Lowers;
    for (const auto [Extent, Lower] : llvm::zip_equal(Each.Extents, Each.Lowers)) {
      Extents.push_back(Extent.InFortran);
      Lowers.push_back(Lower.InFortran + ":");
    }
    const bool IsArray = !Extents.empty();
    Own.Opening.push_back(
        "    " + Each.TypeText + (IsArray ? ", pointer, contiguous :: " : ", pointer :: ") +
        Pointer + (IsArray ? "(" + llvm::join(Statements(Extents.size(), ":"), ",") + ")" : ""));
    Pointing.push_back(llvm::formatv("    call gangway_point(gangway_f_address({0}), {1}{2})",
                                     Each.Address.InFortran, Pointer,
                                     IsArray ? ", [" + llvm::join(Extents, ", ") + "]" : ""));
    if (IsArray)
      Pointing.push_back(llvm::formatv("    {0}({1}) => {0}", Pointer, llvm::join(Lowers, ", ")));
    if (!Each.IsPointer)
      Associations.push_back(Each.Name + " => " + Pointer);
  }
  llvm::append_range(Own.Opening, Pointing);
  if (!Associations.empty()) {
    Own.Opening.push_back("    associate (" + llvm::join(Associations, ", ") + ")");
    Own.Closing.emplace_back("    end associate");
  }
  llvm::append_values(Own.Closing, "  end block", "end block");
}

class HostWriter {
public:
  explicit HostWriter(const HostTextRequest &Asked)
      : Request(Asked), Read(Asked.Unit.Read), Calls(Asked), Text(Read, Asked.Unit.HostDiags),
        Cores(Asked, Text) {}

  HostText run() {
    for (HostSite &Each : Request.Sites)
      if (Each.What != Role::Directive)
        addDeclared(Each);
      else if (!Each.construct().Compute)
        addDirective(Each);
      else if (Each.construct().Compute->Body)
        addRegion(Each);
    for (const Scope &Each : Read.Syntax->Scopes)
      if (Each.What == Scope::Kind::Module && Each.BodyEnd.Line != 0)
        Text.addAtEnd(Each, notesFor(Read, Each));
    for (const Scope *Each : unitsOf(Read))
      if (const Statements Names = findLastingLocals(Read, *Each); !Names.empty())
        Text.add({Layer::Declaration,
                  Each->Body.front()->Begin,
                  Each->End,
                  {"save " + llvm::join(Names, ", ")}});
    // The host reads the bounds of a region's pointers, even of those that are still undefined.
    for (const auto &[Unit, Names] : LocalPointers)
      Text.add({Layer::Arm,
                Unit->Body.front()->Begin,
                Unit->End,
                {"nullify(" + llvm::join(Names, ", ") + ")"}});
    Result.Summaries = std::move(Cores.Summaries);
    Result.UsesOpenMP = Request.Options.TargetMulticore;
    CallTables Tables(/*IsApart=*/true);
    if (Request.Code)
      llvm::append_range(Result.Summaries, markStretches(Read, *Request.Code, Calls, Tables, Text));
    Result.Fortran = Text.write(/*HasMarks=*/!Request.IsForPeople);

    llvm::raw_string_ostream Out(Result.C);
    Out << "/* The launchers of " << llvm::sys::path::filename(Request.Unit.M.File)
        << ", written by Gangway. */\n#define GANGWAY_TRANSLATED_FOR " << GANGWAY_ABI_VERSION
        << "\n#include <gangway/fortran.h>\n\n"
        << Request.Unit.SymbolDeclarations << Tables.Declarations;
    printModule(
        Request.Unit.M, Request.Options, Request.HasImage, fusesScratch(Request.Plan.Device),
        [&](const ir::Global &Var, unsigned, llvm::raw_ostream &) {
          return Request.Unit.HostAddresses.at(Var.Var);
        },
        Out);
    Cores.Types.print(Out);
    if (Request.Options.TargetMulticore)
      printGangRoutineMarks(Request.Unit.M, Out);
    printFusedLaunchers(Request.Plan.Device, Request.Plan.Interfaces, Out);
    Out << Calls.Definitions << Tables.Definitions;
    return std::move(Result);
  }

private:
  Bracket around(const HostSite &Site) const {
    return {.Depth = Layer::Construct,
            .Begin = Site.Where->Begin,
            .End = Site.Where->End,
            .Name = spelling(Read.directiveOf(*Site.Where).Kind).str(),
            .TakesLabel = Site.Where->Label};
  }

  void addRegion(HostSite &Site) {
    const Entries::Call Launch = Calls.site(Site, Cores.addRegion(Site));
    const std::string Label = std::to_string(Text.newLabel());
    Bracket Own = around(Site);
    takeInLoopDirectives(Read.Source, Own);
    simplifyConcurrentLoops(Read, Site, Text);
    for (const Symbol *Var : llvm::make_second_range(Site.Symbols))
      if (Var && Var->IsPointer && Var->Owner == &Site.Unit && !Var->IsDummy && !Var->IsSaved &&
          !Var->IsResult && !Var->CommonBlock && Site.Unit.Own)
        LocalPointers[&Site.Unit].insert(Var->Name);
    Own.Opening = Launch.Start;
    // The device's output does not pass through gfortran's buffer.
    if (anyStmt(*Site.Where, [](const Stmt &Each) { return Each.What == Stmt::Kind::Print; }))
      Own.Opening.insert(Own.Opening.begin(), "flush(6)");
    Own.Opening.back() += Label;
    Own.Opening.emplace_back("end block");
    if (Launch.OpensBracket)
      Own.Closing = Own.Leaving = {CloseBracket};
    Own.Closing.push_back(Label + " continue");
    Text.add(std::move(Own));
  }

  void addDirective(HostSite &Site) {
    for (DeviceName &Each : Site.DeviceNames)
      Each.IsPointer |= redirectInquiries(Read, *Site.Where, Each.Name, Text);
    const Entries::Call Action = Calls.site(Site);
    Bracket Own = around(Site);
    Own.Opening = Action.Start;
    if (Site.DeviceNames.empty())
      Own.Opening.emplace_back("end block");
    else
      declareDeviceNames(Site.DeviceNames, Own);
    if (Action.OpensBracket)
      Own.Leaving = {Own.Closing.emplace_back(CloseBracket)};
    Text.add(std::move(Own));
  }

  void addDeclared(HostSite &Site) {
    Statements Action = Calls.site(Site).Start;
    Action.emplace_back("end block");
    if (const Stmt *Node = Site.Where)
      return Text.add(Site.What == Role::Allocated || Site.What == Role::Replaced
                          ? Bracket{.Depth = Layer::Statement,
                                    .Begin = Node->Begin,
                                    .End = Node->End,
                                    .Closing = Action}
                          : Bracket{.Depth = Layer::Statement,
                                    .Begin = Node->Begin,
                                    .End = Node->End,
                                    .Opening = Action,
                                    .TakesLabel = Node->Label});
    // It reaches to the `end` statement, so that a jump to that stays inside.
    Bracket Own{.Depth = Layer::Procedure,
                .Begin = Site.Unit.Body.front()->Begin,
                .End = Site.Unit.End,
                .Name = "declare"};
    if (Site.What != Role::Leaving)
      Own.Opening = Action;
    if (Site.What != Role::Once)
      Text.addAtEnd(Site.Unit,
                    Own.Leaving = Site.What == Role::Leaving ? Action : Statements{CloseBracket});
    // The procedures after `contains` have jumps of their own.
    if (Site.Unit.BodyEnd.Line != Site.Unit.End.Line)
      Own.End = Site.Unit.Body.back()->End;
    Text.add(std::move(Own));
  }

  const HostTextRequest &Request;
  const Program &Read;
  Entries Calls;
  BracketWriter Text;
  MulticoreWriter Cores;
  HostText Result;
  llvm::MapVector<const Scope *, std::set<std::string>> LocalPointers;
};

} // namespace

HostText writeHostText(const HostTextRequest &Request) { return HostWriter(Request).run(); }

} // namespace gangway::fortran
