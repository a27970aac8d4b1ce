// Accesses for which each lane of a warp needs a memory transaction of its own:
//
//   #pragma acc loop vector
//   for (int i = 0; i < n; i++)
//     for (int j = 1; j < n; j++) a[i * n + j] += a[i * n + j - 1];
//
// It says nothing of gathers and transpositions, for which no other loop would do better.
#include "Checks/Advice/Checks.h"

#include "Analysis/Memory/Accesses.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway {

using namespace ir;

namespace {

/// The least that a GPU moves between its caches.
constexpr int64_t SectorBytes = 32;
constexpr uint64_t FewestTrips = 1024;

/// Its accesses to arrays, and how far each moves from one iteration to the next.
class LoopAccesses {
public:
  LoopAccesses(Module &M, UseAnalysis &Use, const Stmt &Loop, const LoopShape &Shape)
      : List(listAccesses(M, Use, {.Scope = &Loop, .Focus = &Loop, .Shape = &Shape})) {
    llvm::erase_if(List.Accesses, [&](const Access &One) {
      const auto Moves = [&](const Polynomial &Hop) { return List.Symbols.slope(Hop) != 0; };
      return One.IsInHeader || One.Call || One.IsOwn || One.IsHidden ||
             (llvm::none_of(One.Target.Hops, Moves) && stepOf(One) == 0);
    });
  }

  llvm::ArrayRef<Access> all() const { return List.Accesses; }

  bool walksAlong(const Expr &Object) const {
    return llvm::any_of(all(), [&](const Access &One) {
      return One.Object == &Object && bytesApart(One) == static_cast<int64_t>(One.Size);
    });
  }

  std::optional<int64_t> bytesApart(const Access &One) const {
    const std::optional<int64_t> Bytes = stepOf(One).constant();
    return Bytes ? std::optional(std::abs(*Bytes)) : std::nullopt;
  }

  bool isScattered(const Access &One) const {
    if (!stepOf(One).isValid() || List.Symbols.isSlopeRough(One.Offset))
      return false;
    const std::optional<int64_t> Bytes = bytesApart(One);
    if (Bytes == 0) // Each lane has a row of its own, behind a pointer.
      return llvm::all_of(
                 One.Target.Hops,
                 [&](const Polynomial &Hop) { return List.Symbols.slope(Hop).isValid(); }) &&
             One.Depth > 0;
    // The cache serves a short record that the iteration uses much of.
    return !Bytes || *Bytes > 4 * SectorBytes ||
           (*Bytes >= SectorBytes / 2 && One.Depth == 0 && 4 * bytesUsedWith(One) <= *Bytes);
  }

private:
  Polynomial stepOf(const Access &One) const { return List.Symbols.slope(One.Offset); }

  int64_t bytesUsedWith(const Access &One) const {
    std::map<int64_t, uint64_t> Sizes;
    for (const Access &Other : all())
      if (const auto Distance = (Other.Offset - One.Offset).constant(); Other.Target == One.Target)
        Sizes[Distance.value_or(0)] = Distance ? Other.Size : *bytesApart(One);
    return llvm::sum_of(llvm::make_second_range(Sizes));
  }

  AccessList List;
};

bool contains(const Stmt &Outer, const Stmt &Inner) {
  return anyStmt(Outer, [&](const Stmt &Each) { return &Each == &Inner; });
}

/// Another loop, around the lanes' or inside it, from one iteration of which to the next the access
/// moves on by one element.
std::optional<NestedLoop> findLoopAlong(Module &M, UseAnalysis &Use, const Schedule &Loops,
                                        const Stmt &Lanes, const Expr &Object) {
  for (const auto &[Statement, Loop] : Loops.Loops) {
    std::vector<NestedLoop> Members = Loop.Nest;
    if (const auto Shape =
            Loop.isPartitioned() ? std::nullopt : analyzeLoopHeader(M, Use, *Statement))
      Members.push_back({.Loop = Statement, .Shape = *Shape});
    for (const NestedLoop &Member : Members)
      if ((contains(Lanes, *Member.Loop) || contains(*Member.Loop, Lanes)) &&
          LoopAccesses(M, Use, *Member.Loop, Member.Shape).walksAlong(Object))
        return Member;
  }
  return std::nullopt;
}

/// A loop that skips elements, or walks down one column of a matrix, is as it must be; and a short
/// kernel's time goes on its launch.
bool isWorthNewLayout(const LoopAccesses &Accesses, const Access &One, const LoopShape &Shape) {
  return std::abs(constantValue(*Shape.Step).value_or(0)) == 1 && Shape.MostTrips >= FewestTrips &&
         (Accesses.bytesApart(One) || One.Offset.terms().size() == 1);
}

std::string remedyFor(const Access &One, const NestedLoop &Lanes,
                      const std::optional<NestedLoop> &Better) {
  const std::string &Counter = Lanes.Shape.Counter->Name;
  if (Better)
    return llvm::formatv(
        "make the loop over '{0}' (line {1}) the vector loop if it is parallel, or "
        "transpose the array so that '{2}' is its last subscript",
        Better->Shape.Counter->Name, Better->Loop->Loc.Line, Counter);
  if (One.Object->Kind == ExprKind::Member)
    return "give the member an array of its own";
  return "lay the data out so that neighbouring values of '" + Counter + "' are next to each other";
}

void examine(Module &M, UseAnalysis &Use, const Schedule &Loops, const LoopPlan &Loop,
             Remarks &Out) {
  const NestedLoop &Lanes = Loop.Nest[Loop.Fastest];
  const LoopAccesses Accesses(M, Use, *Lanes.Loop, Lanes.Shape);
  unsigned Deepest = 0;
  for (const Access &One : Accesses.all())
    Deepest = std::max(Deepest, One.Depth);

  VariableSet Cited;
  for (const Access &One : Accesses.all()) {
    if (One.Depth < Deepest || !Accesses.isScattered(One) || !Cited.insert(One.Target.Root))
      continue;
    const auto Better = findLoopAlong(M, Use, Loops, *Lanes.Loop, *One.Object);
    // The scheduler has weighed the members of a nest against each other.
    if (Better &&
        llvm::any_of(Loop.Nest, [&](const auto &Each) { return Each.Loop == Better->Loop; }))
      continue;
    if (!Better && !isWorthNewLayout(Accesses, One, Lanes.Shape))
      continue;
    const int64_t Bytes = Accesses.bytesApart(One).value_or(0);
    Out.push_back(adviceAt(
        One.Object->Loc,
        llvm::formatv("neighbouring vector lanes (values of '{0}') do not touch neighbouring "
                      "memory in '{1}'{2}, so the accesses are not coalesced; {3}",
                      Lanes.Shape.Counter->Name, toString(*One.Object),
                      Bytes ? ": the stride is " + std::to_string(Bytes) + " bytes" : "",
                      remedyFor(One, Lanes, Better))));
  }
}

} // namespace

void findScatteredLanes(Module &M, UseAnalysis &Use, const Schedule &Loops, Remarks &Out) {
  for (const LoopPlan &Loop : llvm::make_second_range(Loops.Loops))
    if (Loop.isPartitioned() && Loop.Spread == Split::Threads)
      examine(M, Use, Loops, Loop, Out);
}

} // namespace gangway
