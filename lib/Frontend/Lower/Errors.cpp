#include "Frontend/Lower/Errors.h"
#include "clang/AST/ASTLambda.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace gangway::lowering {

std::string quoted(const NamedDecl &Named) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Named); Method && isLambdaCallOperator(Method))
    return "a lambda";
  return "'" + Named.getQualifiedNameAsString() + "'";
}

Location ErrorReporter::locate(SourceLocation Loc) {
  const SourceManager &Sources = Context.getSourceManager();
  PresumedLoc Presumed = Sources.getPresumedLoc(Sources.getFileLoc(Loc));
  if (Presumed.isInvalid())
    return {};
  StringRef &File = FileNames[Presumed.getFilename()];
  if (File.empty())
    File = M.save(Presumed.getFilename());
  return {File, Presumed.getLine(), Presumed.getColumn(), Loc.getRawEncoding()};
}

bool ErrorReporter::isInLibrary(SourceLocation Loc) const {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Place = Sources.getExpansionLoc(Loc);
  // Libraries such as Eigen are installed there but found through -I.
  return Loc.isInvalid() || Sources.isInSystemHeader(Place) ||
         Sources.getFilename(Place).starts_with("/usr/include/");
}

SourceLocation ErrorReporter::userLocation(SourceLocation Loc, const CallChain *Chain) const {
  for (; Chain && isInLibrary(Loc); Chain = Chain->Caller)
    Loc = Chain->Call;
  return Loc;
}

void ErrorReporter::error(SourceLocation Loc, const CallChain *Chain, const Twine &Message) {
  ++Count;
  if (OnlyCounts)
    return;
  SourceLocation Blamed = userLocation(Loc, Chain);
  if (!Reported.insert(Blamed).second)
    return;
  Report.error(Blamed, Message);
  if (Blamed != Loc)
    Report.note(Loc, "the library does that here");
  for (; Chain; Chain = Chain->Caller)
    Report.note(Chain->Call, "in " + quoted(*Chain->Callee) + ", called here");
}

} // namespace gangway::lowering
