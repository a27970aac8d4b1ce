#include "Fortran/Source/Constructs.h"

#include "Directive/Grammar.h"
#include "Fortran/Walk.h"

namespace gangway::fortran {
namespace {

/// `parallel` for `parallel loop`.
DirectiveKind outerHalf(DirectiveKind Kind) {
  using enum DirectiveKind;
  return Kind == ParallelLoop  ? Parallel
         : Kind == SerialLoop  ? Serial
         : Kind == KernelsLoop ? Kernels
                               : Kind;
}

class Nester {
public:
  Nester(Program &Source, const Reporter &Target) : Read(Source), Report(Target) {}

  void run() {
    for (Stmt &Each : llvm::reverse(Read.Syntax->Stmts))
      if (isLoop(Each) && Each.End.Line == 0)
        findLabelledEnd(Each);
    std::vector<Block *> Blocks;
    for (Scope &Each : Read.Syntax->Scopes)
      Blocks.push_back(&Each.Body);
    for (Stmt &Each : Read.Syntax->Stmts) {
      if (Each.What == Stmt::Kind::Directive && Each.Number < Read.Directives.size()) {
        Markers[Each.Number] = &Each;
        Each.Begin = Read.directiveOf(Each).Begin;
        Each.End = endOf(Each);
        continue;
      }
      Blocks.push_back(&Each.Body);
      for (Arm &Own : Each.Arms)
        Blocks.push_back(&Own.Body);
    }
    for (Block *Each : Blocks) {
      Rest = *Each;
      Block Nested;
      while (!Rest.empty())
        if (const Stmt *Next = take())
          Nested.push_back(Next);
      *Each = std::move(Nested);
    }
    for (const auto [Number, Each] : llvm::enumerate(Read.Directives))
      if (Each.isExecutable() && !Markers.contains(Number))
        Report.error(Each.Loc, "this directive must stand among executable statements");
  }

private:
  /// Flang turns the `30 end do` of `do 30` into a `continue` that has no place in the text.
  void findLabelledEnd(Stmt &Loop) const {
    const SourceText &Source = Read.Source;
    for (const size_t Index : llvm::seq<size_t>(Loop.Begin.Line, Source.Lines.size())) {
      const llvm::StringRef Line = Source.significant(Index).split('!').first.rtrim();
      unsigned Label = 0;
      if (llvm::StringRef Text = Line.ltrim();
          Source.isComment(Index) || Text.consumeInteger(10, Label) || Label != Loop.DoLabel)
        continue;
      Loop.End = {static_cast<unsigned>(Index + 1), static_cast<unsigned>(Line.size())};
      Loop.EndLabel = Label;
      if (!Loop.Body.empty() && Loop.Body.back()->Begin.Line == 0)
        Loop.Body.pop_back();
      return;
    }
  }

  Position endOf(const Stmt &Marker) const {
    const unsigned Line = Read.directiveOf(Marker).LastLine;
    return {Line, static_cast<unsigned>(Read.Source.Lines[Line - 1].Text.size())};
  }

  const WrittenDirective *nextDirective() const {
    return !Rest.empty() && Rest.front()->What == Stmt::Kind::Directive
               ? &Read.directiveOf(*Rest.front())
               : nullptr;
  }

  bool acceptEnd(llvm::ArrayRef<DirectiveKind> Kinds, Stmt &Own) {
    const WrittenDirective *Next = nextDirective();
    if (!Next || !Next->IsEnd || !llvm::is_contained(Kinds, Next->Kind))
      return false;
    Own.End = Rest.consume_front()->End;
    return true;
  }

  void addToBody(Stmt &Own) {
    if (const Stmt *Next = take()) {
      Own.Body.push_back(Next);
      Own.End = Next->End;
    }
  }

  /// The next statement, with all that belongs to it. Null for an `end` that ends nothing.
  const Stmt *take() {
    const WrittenDirective *Written = nextDirective();
    const Stmt *Next = Rest.consume_front();
    if (!Written)
      return Next;
    const llvm::StringRef Name = spelling(Written->Kind);
    if (Written->IsEnd) {
      Report.error(Written->Loc, "there is no '" + Name + "' construct to end here");
      return nullptr;
    }
    Stmt &Own = *Markers.at(Next->Number);
    if (isLoop(Written->Kind))
      takeLoop(*Written, Own);
    else if (Written->Kind == DirectiveKind::Atomic)
      takeAtomic(*Written, Own);
    else if (takesStatement(Written->Kind))
      takeBlock(*Written, Own);
    return &Own;
  }

  void takeLoop(const WrittenDirective &Written, Stmt &Own) {
    if (Rest.empty() ||
        !llvm::is_contained({Stmt::Kind::Do, Stmt::Kind::DoConcurrent, Stmt::Kind::DoWhile},
                            Rest.front()->What)) {
      // nvfortran takes a loop directive on an array assignment too.
      if (Rest.empty() || Rest.front()->What != Stmt::Kind::Assign ||
          Rest.front()->Target->Rank == 0) {
        Report.error(Written.Loc, "a 'loop' directive must be followed by a do loop");
        return;
      }
    }
    addToBody(Own);
    acceptEnd({Written.Kind, outerHalf(Written.Kind)}, Own);
  }

  void takeAtomic(const WrittenDirective &Written, Stmt &Own) {
    const size_t Count = Written.find(ClauseKind::Capture) ? 2 : 1;
    while (Own.Body.size() < Count && !Rest.empty() && Rest.front()->What == Stmt::Kind::Assign)
      addToBody(Own);
    if (Own.Body.size() < Count)
      Report.error(Written.Loc, Count == 1
                                    ? "an 'atomic' directive must be followed by an assignment"
                                    : "'atomic capture' must be followed by two assignments");
    acceptEnd({DirectiveKind::Atomic}, Own);
  }

  void takeBlock(const WrittenDirective &Written, Stmt &Own) {
    while (!acceptEnd({Written.Kind}, Own)) {
      if (Rest.empty()) {
        Report.error(Written.Loc, "this construct has no '!$acc end " + spelling(Written.Kind) +
                                      "' in the same block of statements");
        return;
      }
      addToBody(Own);
    }
  }

  Program &Read;
  const Reporter &Report;
  std::map<size_t, Stmt *> Markers;
  llvm::ArrayRef<const Stmt *> Rest; ///< Of the block that is being nested.
};

void offloadLoopsIn(Program &Read, const Block &Code) {
  for (const Stmt *const &Each : Code) {
    if (Each->What == Stmt::Kind::Directive && isCompute(Read.directiveOf(*Each).Kind))
      continue;
    if (Each->What != Stmt::Kind::DoConcurrent) {
      for (const Block *Inner : blocksOf(*Each))
        offloadLoopsIn(Read, *Inner);
      continue;
    }
    WrittenDirective &Implied = Read.Directives.emplace_back();
    Implied.Kind = DirectiveKind::ParallelLoop;
    Implied.Text = "parallel loop";
    Implied.Loc = Read.Places.encode(Implied.Begin = Each->Begin);
    // The Tree owns every block, and hands them out as constants to those who only read it.
    const_cast<const Stmt *&>(Each) = &Read.Syntax->Stmts.emplace_back(
        Stmt{.What = Stmt::Kind::Directive,
             .Begin = Each->Begin,
             .End = Each->End,
             .Label = Each->Label,
             .Body = {Each},
             .Number = static_cast<unsigned>(Read.Directives.size() - 1)});
  }
}

} // namespace

void offloadConcurrentLoops(Program &Read) {
  for (const Scope &Each : Read.Syntax->Scopes)
    if (!Each.Own || !(Each.Own->IsPure || Read.Routines.contains(Each.Own->LinkName)))
      offloadLoopsIn(Read, Each.Body);
}

void nestConstructs(Program &Read, const Reporter &Report) { Nester(Read, Report).run(); }

} // namespace gangway::fortran
