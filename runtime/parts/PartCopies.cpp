#include "parts/PartCopies.h"

#include "core/Pages.h"
#include "data/Changes.h"
#include "data/InferredSections.h"
#include "parts/Containers.h"

#include <bit>

namespace gangway::runtime {
namespace {

bool isWritten(const AbsentPart &Each) { return (Each.Part->flags & GANGWAY_PART_WRITTEN) != 0; }

/// Parts that touch, as one. The first stands for them all.
template <typename Filter>
std::vector<AbsentPart> joined(std::span<const AbsentPart> All, Filter IsWanted) {
  std::vector<AbsentPart> Runs;
  std::ranges::copy_if(All, std::back_inserter(Runs), [&](const AbsentPart &Each) {
    return !Each.isOnlyPointer() && IsWanted(Each);
  });
  std::ranges::sort(Runs, {}, [](const AbsentPart &Each) { return Each.Host.Begin; });
  std::size_t Count = 0;
  for (const AbsentPart &Each : Runs) {
    const bool Joins =
        Count != 0 &&
        (Each.Host.Begin < Runs[Count - 1].Host.End ||
         (Each.Host.Begin == Runs[Count - 1].Host.End && Each.Part == Runs[Count - 1].Part));
    if (Joins)
      Runs[Count - 1].Host = hull(Runs[Count - 1].Host, Each.Host);
    else
      Runs[Count++] = Each;
  }
  Runs.resize(Count);
  return Runs;
}

} // namespace

/// The host may write to the elements that a region leaves alone while that runs, if it is
/// asynchronous. Threads may each have their own stretch of one container.
bool PartCopies::isWatched(const AbsentPart &Each) const {
  return Each.IsLoose || !Q.isSynchronous() || (isContainer(*Each.Part) && C.hasSeveralThreads());
}

void PartCopies::refuseOtherName(const AbsentPart &Each) const {
  for (const gangway_object &Variable : std::span(Reach.lone, Reach.lone_count))
    if (!Each.IsLoose && Each.Part->kind != GANGWAY_PART_ARRAY &&
        Each.Host.overlaps(rangeOf(pointerTo(Variable.address), Variable.bytes)))
      C.failAbout(Error::NotPresent, Each.Part->name, Each.Host,
                  "leads to a variable that the region also uses by name; put that variable in a "
                  "data clause of an enclosing construct");
}

/// A pointer with no bounds that leads into an inferred section may go anywhere in its array, and
/// the section may be only a piece of that.
void PartCopies::widenWhereLedInto(std::span<const gangway_item> Implicit) {
  if (std::ranges::none_of(Absent, &AbsentPart::isOnlyPointer))
    return;
  std::vector<AbsentPart> Pieces;
  const auto Add = [&](Address Pointer, Range Host) {
    Pieces.push_back({nullptr, Pointer, Host});
    Pieces.push_back({nullptr, Pointer, {Pointer, Pointer + 1}});
  };
  for (const AbsentPart &Each : Absent)
    if (!Each.isOnlyPointer() && !ownsElements(*Each.Part) &&
        !(Each.Part->flags & GANGWAY_PART_SINGLE))
      Add(Each.Pointer, Each.Host);
  for (const gangway_item &Item : Implicit)
    if (isInferred(Item) && creates(Item.action) && !(Item.modifiers & GANGWAY_RECORD))
      Add(addressOf(Item.base), Level(Item).Data.Span);
  Pieces = joined(Pieces, [](const AbsentPart &) { return true; });
  std::vector<AbsentPart> Widened;
  for (const AbsentPart &Each : Absent) {
    const Range At{Each.Pointer, Each.Pointer + 1};
    const auto Piece = std::ranges::upper_bound(Pieces, Each.Pointer, {},
                                                [](const AbsentPart &One) { return One.Host.End; });
    if (Each.isOnlyPointer() && Piece != Pieces.end() && Piece->Host.contains(At) &&
        std::ranges::none_of(Widened, [&](const AbsentPart &One) { return One.Host.contains(At); }))
      Widened.push_back(
          {Each.Part, Each.Pointer,
           widestSection(C, Each.Part->name, Piece->Host, Each.Pointer, Each.Part->stride),
           /*IsLoose=*/true});
  }
  S.IsWidened |= !Widened.empty();
  Absent.insert(Absent.end(), Widened.begin(), Widened.end());
}

/// A transfer has a fixed cost of microseconds. A loose section makes the region wait and keep the
/// device to itself, which costs nothing if it is synchronous and the program has one thread.
void PartCopies::joinShortRows() {
  constexpr std::ptrdiff_t FewestRows = 8;
  if (!Q.isSynchronous() || C.hasSeveralThreads() || std::ssize(Absent) < FewestRows)
    return;
  std::ranges::sort(Absent, {},
                    [](const AbsentPart &Each) { return std::pair(Each.Part, Each.Host.Begin); });
  std::vector<AbsentPart> Joined;
  for (auto First = Absent.begin(), Last = First; First != Absent.end(); First = Last) {
    Range Host = First->Host;
    // A gap of less than a page lies on the pages of the two rows, so it can be read.
    const auto IsNear = [&](const AbsentPart &Next) {
      return Next.Part == First->Part && !First->isOnlyPointer() &&
             Next.Host.bytes() <= 2 * PageBytes && Next.Host.Begin < Host.End + PageBytes &&
             (Next.Host.Begin <= Host.End || !C.Table.findOverlapping({Host.End, Next.Host.Begin}));
    };
    bool HasGaps = false;
    for (++Last; Last != Absent.end() && IsNear(*Last); ++Last) {
      HasGaps |= Last->Host.Begin > Host.End;
      Host = hull(Host, Last->Host);
    }
    if (HasGaps && Last - First >= FewestRows)
      Joined.push_back({First->Part, First->Pointer, Host, /*IsLoose=*/true});
    else
      Joined.insert(Joined.end(), First, Last);
  }
  Absent = std::move(Joined);
}

std::vector<PartCopies::Claim>
PartCopies::listClaims(std::span<const gangway_item> Implicit) const {
  std::vector<Claim> Claims;
  for (const AbsentPart &Each : Absent)
    if (!Each.isOnlyPointer())
      Claims.push_back({Each.Host, Each.Pointer, &Each});
  for (const gangway_item &Item : Implicit)
    if (creates(Item.action) && !isBarePointer(Item))
      if (const Range Host = Level(Item).Data.Span; !Host.empty() && !C.Table.findOverlapping(Host))
        Claims.push_back({Host, addressOf(Item.base), nullptr});
  // Equal pointers lead into one array, and must have one device address.
  std::ranges::sort(Claims, {}, &Claim::Pointer);
  for (auto First = Claims.begin(), Last = First; First != Claims.end(); First = Last) {
    Range Whole = First->Host;
    for (; Last != Claims.end() && Last->Pointer == First->Pointer; ++Last)
      Whole = hull(Whole, Last->Host);
    if (Last - First > 1 && !C.Table.findOverlapping(Whole))
      for (Claim &Each : std::span(First, Last))
        Each.Host = Whole;
  }
  std::ranges::sort(Claims, {}, [](const Claim &Each) { return Each.Host.Begin; });
  return Claims;
}

void PartCopies::createBlock(std::span<const Claim> Claims, Range Host) {
  const auto First = std::ranges::find_if(Claims, [](const Claim &Each) { return Each.Part; });
  if (First == Claims.end())
    return;
  Mapping &M = C.createMapping(Host, First->Pointer, Q, First->Part->Part->name);
  M.CreatedIn = M.NamedIn = Serial;
  for (const Claim &Each : Claims)
    C.Table.addBase(M, Each.Pointer);
  if (std::ranges::all_of(Claims, &Claim::Part))
    Own.push_back(&M);
}

void PartCopies::create(std::span<const gangway_item> Implicit) {
  widenWhereLedInto(Implicit);
  joinShortRows();
  const std::vector<Claim> Claims = listClaims(Implicit);
  for (auto First = Claims.begin(), Last = First; First != Claims.end(); First = Last) {
    Range Host = First->Host;
    const auto Joins = [&](const Claim &Next) {
      return Next.Host.Begin < Host.End || (Next.Host.Begin == Host.End && Next.Part &&
                                            First->Part && Next.Part->Part == First->Part->Part);
    };
    for (; Last != Claims.end() && Joins(*Last); ++Last)
      Host = hull(Host, Last->Host);
    createBlock({First, Last}, Host);
  }
  for (const AbsentPart &Each : Absent) {
    if (Each.isOnlyPointer())
      continue;
    refuseOtherName(Each);
    if (Each.IsLoose || (isWritten(Each) && isWatched(Each)))
      claimDevice(C, S);
  }
  for (const AbsentPart &Run : joined(Absent, [](const AbsentPart &) { return true; })) {
    Mapping &M = *C.Table.find(Run.Host.Begin);
    const Section Data = Section::contiguous(Run.Host);
    ++M.StructuredCount;
    S.Holds.push_back({&M, Data, Run.Part->name, Hold::Return::Never, /*IsImplicit=*/true});
    C.Bus.move(Direction::ToDevice, Q, M, Data, Run.Part->name);
    if (Run.Host == M.Host)
      M.FilledIn = Serial;
  }
}

void PartCopies::decideReturns(std::span<const gangway_item> All) {
  // The pointers of the parts themselves have their own say.
  if (!Reach.writes_unseen)
    for (Mapping *M : Own)
      M->IsPointedInto = false;
  std::set<const Mapping *> WrittenAnywhere;
  for (const AbsentPart &Each : Absent)
    if (Mapping *M = Each.isOnlyPointer() && isWritten(Each) ? C.Table.findTargetOrEnd(Each.Pointer)
                                                             : nullptr) {
      M->IsPointedInto = true;
      WrittenAnywhere.insert(M);
    }
  const auto Returns = [&](const AbsentPart &Each) {
    const Mapping *M = C.Table.find(Each.Host.Begin);
    return isWritten(Each) || WrittenAnywhere.contains(M) ||
           (Reach.writes_unseen && M->IsPointedInto);
  };
  const auto Keep = [&](const AbsentPart &Run, Hold::Return When) {
    Mapping &M = *C.Table.find(Run.Host.Begin);
    ++M.StructuredCount;
    S.Holds.push_back({&M, Section::contiguous(Run.Host), Run.Part->name, When, true});
  };
  for (const AbsentPart &Run :
       joined(Absent, [&](const AbsentPart &Each) { return Returns(Each) && !isWatched(Each); }))
    Keep(Run, ownsElements(*Run.Part) ? Hold::Return::IfLast : Hold::Return::IfWritable);
  // A routine may yet be given a global pointer into one of the others.
  if (Reach.writes_unseen)
    for (const AbsentPart &Run :
         joined(Absent, [&](const AbsentPart &Each) { return !Returns(Each) && !Each.IsLoose; }))
      Keep(Run, Hold::Return::IfPointedInto);
  for (const AbsentPart &Run :
       joined(Absent, [&](const AbsentPart &Each) { return Returns(Each) && isWatched(Each); })) {
    claimDevice(C, S);
    const gangway_item Item{.name = Run.Part->name,
                            .base = pointerTo(Run.Host.Begin),
                            .device = C.Table.find(Run.Host.Begin)->translate(Run.Host.Begin)};
    watchForChanges(
        C, Q, S, All, Item, Run.Host,
        std::has_single_bit(Run.Part->stride) && Run.Part->stride <= 8 ? Run.Part->stride : 1);
  }
}

} // namespace gangway::runtime
