#include "Rewrite/Rewrite.h"
#include "Launcher/FusedLauncher.h"
#include "Launcher/Launchers.h"
#include "Launcher/ModuleText.h"
#include "Rewrite/Directives/Directives.h"
#include "Rewrite/Multicore/Atomics.h"
#include "Rewrite/Waits/Stretches.h"
#include "gangway/abi.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gangway {
namespace {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

void checkFiles(const HostRequest &Request, Edits &Changes) {
  const SourceManager &Sources = Request.PP.getSourceManager();
  for (const auto &[File, Where] : Changes.files()) {
    if (Request.Standalone && File != Sources.getMainFileID())
      Changes.giveUp(Where, "a header must be rewritten");
    else if (!Changes.isEditable(File))
      Changes.giveUp(Where,
                     "a file that must be rewritten is included twice, or by the command line");
  }
}

void rewriteDirectives(const HostRequest &Request, const RewriteContext &With) {
  llvm::DenseMap<const Directive *, std::vector<Occurrence *>> Instances;
  for (Occurrence &Each : Request.Occurrences)
    Instances[&Each.directive()].push_back(&Each);
  for (const Directive &Each : Request.Directives.Directives)
    rewriteDirective(Each, Instances[&Each], With);
  With.Teams.finish();
  for (const Directive &Each : Request.Directives.Directives)
    if (Each.Kind == DirectiveKind::Atomic && Request.Options.TargetMulticore &&
        !Instances[&Each].empty())
      makeAtomic(Instances[&Each], With.Changes);
}

/// A member of a class may be private, so its address needs a declaration that reaches it.
std::string addressOfGlobal(StringRef Name, unsigned Number, llvm::raw_ostream &Out) {
  if (!Name.ltrim(':').contains("::"))
    return "&" + Name.str();
  const std::string Arguments = llvm::formatv("(gangway_global_{0}, {1})", Number, Name);
  Out << "GANGWAY_REACH" << Arguments << '\n';
  return "GANGWAY_ADDRESS" + Arguments;
}

std::string mainFileText(const HostRequest &Request, const ir::Module &M, const Edits &Changes,
                         const HostPlan &Plan, const RegionEntries &Entries,
                         const Dispatcher &Launchers) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  if (Request.Standalone)
    Out << Request.Standalone->commandLineText();
  Out << "#define GANGWAY_TRANSLATED_FOR " << GANGWAY_ABI_VERSION
      << "\n#include <gangway/host.h>\n";
  if (Request.Options.hostRunsGangs())
    Out << "#include <gangway/multicore.h>\n";
  Out << Launchers.Declarations << "#line 1 " << quoteForC(M.File) << '\n';
  const std::string Rewritten = Changes.apply(Request.PP.getSourceManager().getMainFileID());
  StringRef Body = Rewritten;
  Body.consume_front(ByteOrderMark);
  // Two line breaks, since the last line may end with a backslash.
  Out << Body << "\n\n/* Gangway generated the rest of this file. */\n";
  const auto AddressOf = [&](const ir::Global &Var, unsigned Number, llvm::raw_ostream &To) {
    return addressOfGlobal(Request.Globals.at(Var.Var), Number, To);
  };
  printModule(M, Request.Options, Request.HasImage, fusesScratch(Plan.Device), AddressOf, Out);
  Entries.printTables(Out);
  Out << Launchers.Definitions;
  return Text;
}

} // namespace

std::variant<HostProgram, Obstacle> writeHostProgram(const HostRequest &Request,
                                                     const ir::Module &M, const HostPlan &Plan) {
  Edits Changes(Request.PP);
  Selectors Portable(Request.Context, Changes);
  MulticoreWriter Teams(Request.Context, Request.Directives, Plan, Request.Options,
                        Request.Occurrences, Changes);
  RegionEntries Entries(M, Plan, Teams, Request.Directives, Request.Options);
  Dispatcher Launchers(Entries, Request.Standalone ? &Portable : nullptr);
  rewriteDirectives(Request, {Request.Context, Request.Directives, Plan, Request.Options, Teams,
                              Launchers, Changes,
                              /*ForPeople=*/Request.Standalone != nullptr});
  std::vector<ConstructSummary> Summaries = std::move(Teams.Summaries);
  CallTables Calls;
  if (Request.Code)
    llvm::append_range(Summaries, markStretches(*Request.Code, Request.Context, Request.Directives,
                                                Changes, Request.Standalone ? nullptr : &Calls));
  Launchers.Declarations += Calls.Declarations;
  Launchers.Definitions += Calls.Definitions;
  if (Request.Standalone)
    Request.Standalone->repointIncludes(Changes);
  checkFiles(Request, Changes);
  if (Changes.obstacle())
    return *Changes.obstacle();

  const SourceManager &Sources = Request.PP.getSourceManager();
  HostProgram Result{{{M.File, mainFileText(Request, M, Changes, Plan, Entries, Launchers)}},
                     std::move(Launchers.Table),
                     std::move(Summaries)};
  for (const auto &[File, Where] : Changes.files())
    if (File != Sources.getMainFileID())
      Result.Files.push_back(
          {Sources.getFileEntryRefForID(File)->getName().str(), Changes.apply(File)});
  return Result;
}

} // namespace gangway
