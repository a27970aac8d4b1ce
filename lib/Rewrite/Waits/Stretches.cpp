#include "Rewrite/Waits/Stretches.h"
#include "Plan/Host/WaitElision.h"
#include "Rewrite/Text/Extents.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"
#include <set>

using namespace clang;

namespace gangway {
namespace {

using Extent = std::pair<SourceLocation, SourceLocation>;

const Stmt &statementOf(const ir::HostStep &Step) {
  return *static_cast<const Stmt *>(Step.Origin);
}

/// Says where braces can be written.
class TextFinder {
public:
  TextFinder(const ASTContext &AST, const DirectiveTable &Table, const Edits &Target,
             bool MayEditHeaders)
      : Context(AST), Sources(AST.getSourceManager()), Directives(Table), Changes(Target),
        InHeaders(MayEditHeaders) {}

  std::optional<Extent> extentOf(const Stretch &Run) const {
    const Stmt &Last = statementOf(*Run.Last);
    const std::optional<Marker> Found = Directives.findMarker(Last);
    if (!Found || Found->Body)
      return extentOf(statementOf(*Run.First), endOf(Last, Context));
    // A directive with no statement has no token after which a brace could go.
    return extentOf(statementOf(*Run.First),
                    Run.Block ? statementOf(*Run.Block).getEndLoc() : SourceLocation());
  }

  std::optional<Extent> extentOf(const ir::HostStep &Arm) const {
    const Stmt &Code = statementOf(Arm);
    return isa<CompoundStmt, Expr, ReturnStmt>(Code) ? extentOf(Code, endOf(Code, Context))
                                                     : std::nullopt;
  }

  bool canMark(const Stretch &Run) {
    return (!Run.First || isEditable(extentOf(Run))) &&
           llvm::all_of(Run.Pauses,
                        [&](const ir::HostStep *Arm) { return isEditable(extentOf(*Arm)); });
  }

private:
  std::optional<Extent> extentOf(const Stmt &First, SourceLocation End) const {
    SourceLocation Begin = First.getBeginLoc();
    if (Begin.isMacroID() &&
        !Lexer::isAtStartOfMacroExpansion(Begin, Sources, Context.getLangOpts(), &Begin))
      return std::nullopt;
    if (!isOwnText(Begin) || isa<AttributedStmt>(First) || followsForeignPragma(Begin) ||
        !isOwnText(End) || !Sources.isWrittenInSameFile(Begin, End))
      return std::nullopt;
    return Extent(Begin, End);
  }

  bool isOwnText(SourceLocation Loc) const {
    return Loc.isValid() && Loc.isFileID() && !Sources.isInSystemHeader(Loc) &&
           (InHeaders || Sources.isWrittenInMainFile(Loc));
  }

  /// This takes long, so it is asked only of what is about to be edited.
  bool isEditable(const std::optional<Extent> &Code) {
    if (!Code)
      return false;
    const auto [Entry, IsNew] = EditableFiles.try_emplace(Sources.getFileID(Code->first));
    if (IsNew)
      Entry->second = Changes.isEditable(Entry->first);
    return Entry->second;
  }

  /// Another compiler may need the statement to come right after it.
  bool followsForeignPragma(SourceLocation Begin) const {
    const auto [File, Offset] = Sources.getDecomposedLoc(Begin);
    const StringRef Line =
        Sources.getBufferData(File).take_front(Offset).rtrim().rsplit('\n').second.ltrim();
    return Line.starts_with("#") && Line.contains("pragma") && !Line.contains("acc ");
  }

  const ASTContext &Context;
  const SourceManager &Sources;
  const DirectiveTable &Directives;
  const Edits &Changes;
  bool InHeaders;
  llvm::DenseMap<FileID, bool> EditableFiles;
};

/// A template's text is marked only where every instantiation has the stretch.
struct FunctionText {
  struct Marks {
    unsigned Instances = 0;
    std::set<Extent> Pauses;
    std::set<std::string> Callees;
    bool IsSure = false;
  };

  std::string Name;
  unsigned Instances = 0;
  bool MayRunInCompiler = false;
  std::map<Extent, Marks> Stretches, Bursts;
};

/// Counts one instantiation's stretches or bursts.
void addMarks(llvm::ArrayRef<Stretch> Found, const TextFinder &Text,
              std::map<Extent, FunctionText::Marks> &All) {
  std::set<Extent> Seen;
  for (const Stretch &Run : Found) {
    FunctionText::Marks &Marks = All[*Text.extentOf(Run)];
    Marks.Instances += Seen.insert(*Text.extentOf(Run)).second;
    Marks.IsSure |= Run.IsSure;
    Marks.Callees.insert(Run.Callees.begin(), Run.Callees.end());
    for (const ir::HostStep *Arm : Run.Pauses)
      Marks.Pauses.insert(*Text.extentOf(*Arm));
  }
}

LineSpan spanOf(const std::string &Function, Extent Code, const SourceManager &Sources) {
  const PresumedLoc Start = Sources.getPresumedLoc(Code.first);
  return {Start.getFilename(), Function, Start.getLine(),
          Sources.getPresumedLineNumber(Code.second)};
}

/// Declares a variable that makes one call now, and another when its block is left.
std::string bracket(StringRef Type, StringRef Name, const llvm::Twine &Begin, StringRef End,
                    bool MayRunInCompiler) {
  return llvm::formatv(
      "{0} {1} __attribute__((__cleanup__({2}))) = {3}{4};", Type, Name, End,
      MayRunInCompiler ? ("__builtin_is_constant_evaluated() ? " + Type + "() : ").str() : "",
      Begin.str());
}

void enclose(Extent Code, StringRef Declaration, Edits &Changes) {
  Changes.insert(Code.first, ("{ " + Declaration + " ").str());
  Changes.close(Code.first, Code.second, " }");
}

} // namespace

std::vector<ConstructSummary> markStretches(const ir::HostCode &Code, const ASTContext &Context,
                                            const DirectiveTable &Directives, Edits &Changes,
                                            CallTables *Tables) {
  TextFinder Text(Context, Directives, Changes, /*MayEditHeaders=*/Tables != nullptr);
  const auto CanMark = [&](const Stretch &Run) { return Text.canMark(Run); };
  const auto CanPause = [&](const ir::HostStep &Arm) { return Text.extentOf(Arm).has_value(); };
  const std::vector<Stretches> Found = findStretches(Code, {CanMark, CanPause, Tables != nullptr});
  std::map<Extent, bool> Pauses; // With whether the compiler may run each.

  std::map<decltype(Location::Handle), FunctionText> Functions;
  for (const auto [Function, Its] : llvm::zip_equal(Code.Defined, Found)) {
    FunctionText &Own =
        Functions.try_emplace(Function->Body->Loc.Handle, FunctionText{Function->Name})
            .first->second;
    ++Own.Instances;
    Own.MayRunInCompiler |= Function->MayRunInCompiler;
    if (Its.Whole) {
      Tables->addFunction(Function->Symbol, Its.Whole->Callees);
      for (const ir::HostStep *Arm : Its.Whole->Pauses)
        Pauses[*Text.extentOf(*Arm)] |= Own.MayRunInCompiler;
    }
    addMarks(Its.Within, Text, Own.Stretches);
    addMarks(Its.Bursts, Text, Own.Bursts);
  }

  std::vector<ConstructSummary> Summaries;
  std::vector<std::pair<Extent, std::string>> Blocks;
  for (const FunctionText &Function : llvm::make_second_range(Functions)) {
    const auto Mark = [&](Extent Place, const FunctionText::Marks &Marks, StringRef Name,
                          const llvm::Twine &Begin, StringRef End) {
      Blocks.emplace_back(Place, bracket("int", Name, Begin, End, Function.MayRunInCompiler));
      for (const Extent &Arm : Marks.Pauses)
        Pauses[Arm] |= Function.MayRunInCompiler;
    };
    for (const auto &[Place, Marks] : Function.Stretches) {
      if (Marks.Instances != Function.Instances)
        continue;
      if (Marks.Callees.empty())
        Mark(Place, Marks, "gangway_elision", "gangway_elision_begin()", "gangway_elision_end");
      else
        Mark(Place, Marks, "gangway_elision",
             "gangway_elision_begin_if(" + Tables->addStretch(Marks.Callees) + ")",
             "gangway_elision_end_if");
      if (Marks.IsSure)
        Summaries.push_back(describeStretch(
            spanOf(Function.Name, Place, Context.getSourceManager()), !Marks.Callees.empty()));
    }
    for (const auto &[Place, Marks] : Function.Bursts) {
      if (Marks.Instances != Function.Instances)
        continue;
      Mark(Place, Marks, "gangway_burst", "gangway_burst_begin()", "gangway_burst_end");
      Summaries.push_back(describeBurst(spanOf(Function.Name, Place, Context.getSourceManager())));
    }
  }
  for (const auto &[Arm, MayRunInCompiler] : Pauses)
    Blocks.emplace(Blocks.begin(), Arm,
                   bracket("gangway_depths", "gangway_pause", "gangway_elision_pause()",
                           "gangway_elision_resume", MayRunInCompiler));
  // Of two blocks that start at one place, the longer must open first.
  std::multimap<SourceLocation, const std::pair<Extent, std::string> *, std::greater<>> ByEnd;
  for (const auto &Each : Blocks)
    ByEnd.emplace(Each.first.second, &Each);
  for (const auto *Each : llvm::make_second_range(ByEnd))
    enclose(Each->first, Each->second, Changes);
  return Summaries;
}

} // namespace gangway
