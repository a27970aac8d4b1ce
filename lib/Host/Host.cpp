#include "Host/Host.h"
#include "Host/Launchers.h"
#include "Host/ModuleText.h"
#include "Host/Quiet.h"
#include "Host/Rewrite.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace gangway {
namespace {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

unsigned timesEntered(FileID File, const SourceManager &Sources) {
  const SrcMgr::ContentCache &Content = Sources.getSLocEntry(File).getFile().getContentCache();
  return llvm::count_if(llvm::seq(1U, Sources.local_sloc_entry_size()), [&](unsigned Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    return Entry.isFile() && &Entry.getFile().getContentCache() == &Content;
  });
}

/// A header that the command line includes comes before the declarations of the launchers.
bool isReachedFromMainFile(FileID File, const SourceManager &Sources) {
  while (File.isValid() && File != Sources.getMainFileID())
    File = Sources.getDecomposedIncludedLoc(File).first;
  return File.isValid();
}

void checkFiles(const HostRequest &Request, Edits &Changes) {
  const SourceManager &Sources = Request.PP.getSourceManager();
  for (const auto &[File, Where] : Changes.files()) {
    if (Request.Standalone && File != Sources.getMainFileID())
      Changes.giveUp(Where, "a header must be rewritten");
    else if (timesEntered(File, Sources) > 1 || !isReachedFromMainFile(File, Sources))
      Changes.giveUp(Where,
                     "a file that must be rewritten is included twice, or by the command line");
  }
}

bool mayDropWaits(const TranslationOptions &Options) {
  return !Options.Synchronous &&
         (Options.Memory == MemoryMode::Separate || Options.Memory == MemoryMode::Pinned);
}

void rewriteDirectives(const HostRequest &Request, const RewriteContext &With) {
  llvm::DenseMap<const Directive *, std::vector<Occurrence *>> Instances;
  for (Occurrence &Each : Request.Occurrences)
    Instances[&Each.directive()].push_back(&Each);
  for (const Directive &Each : Request.Directives.Directives)
    rewriteDirective(Each, Instances[&Each], With);
}

std::string mainFileText(const HostRequest &Request, const ir::Module &M, const Edits &Changes,
                         const Dispatcher &Launchers) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  if (Request.Standalone)
    Out << Request.Standalone->commandLineText();
  Out << "#include <gangway/host.h>\n"
      << Launchers.Declarations << "#line 1 " << quoteForC(M.File) << '\n';
  const std::string Rewritten = Changes.apply(Request.PP.getSourceManager().getMainFileID());
  StringRef Body = Rewritten;
  Body.consume_front(ByteOrderMark);
  // Two line breaks, since the last line may end with a backslash.
  Out << Body << "\n\n/* Gangway generated the rest of this file. */\n";
  printModule(M, Request.Options, Request.HasImage, Out);
  Out << Launchers.Definitions;
  return Text;
}

} // namespace

std::variant<HostProgram, Obstacle> writeHostProgram(const HostRequest &Request,
                                                     const ir::Module &M, const ModulePlan &Plan) {
  Edits Changes(Request.PP);
  Selectors Portable(Request.Context, Changes);
  Dispatcher Launchers(M, Request.Options.hasDeviceCode() ? &Plan : nullptr,
                       Request.Standalone ? &Portable : nullptr);
  rewriteDirectives(Request, {Request.Context, Request.Directives, Plan, Launchers, Changes,
                              /*ForPeople=*/Request.Standalone != nullptr});
  std::vector<ConstructSummary> DroppedWaits;
  if (Request.HasImage && mayDropWaits(Request.Options))
    DroppedWaits = markQuietStretches(Request.Context, Request.Directives, Changes);
  if (Request.Standalone)
    Request.Standalone->repointIncludes(Changes);
  checkFiles(Request, Changes);
  if (Changes.obstacle())
    return *Changes.obstacle();

  const SourceManager &Sources = Request.PP.getSourceManager();
  HostProgram Result{{{M.File, mainFileText(Request, M, Changes, Launchers)}},
                     std::move(Launchers.Table),
                     std::move(DroppedWaits)};
  for (const auto &[File, Where] : Changes.files())
    if (File != Sources.getMainFileID())
      Result.Files.push_back(
          {Sources.getFileEntryRefForID(File)->getName().str(), Changes.apply(File)});
  return Result;
}

} // namespace gangway
