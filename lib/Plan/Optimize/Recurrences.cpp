#include "Plan/Optimize/Recurrences.h"

#include "Analysis/Loops/Trip.h"
#include "Analysis/Memory/Paths.h"
#include "Analysis/Syntax.h"
#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Plan/Model/Cost.h"
#include "Plan/Model/Target.h"
#include "Plan/Schedule/Nests.h"

namespace gangway {

using namespace ir;

namespace {

/// What all the loops of one nest are judged by.
struct Surroundings {
  NestProfile &Nest;
  const HostValues &Host;
  const RegionPlan &Region;
  llvm::ArrayRef<VariablePair> Tested;
  VariableSet Copied; ///< Gangs or threads have their own copies of these, or of parts of them.
};

/// Accesses that meet the same elements, some of them a few trips before the others.
struct Group {
  Address Where;   ///< Of the first access.
  Polynomial Step; ///< In bytes for each trip.
  const Type *Ty = nullptr;
  /// For the number of each access, how many trips it is ahead of the first.
  llvm::MapVector<size_t, int64_t> Leads;
};

bool isAlignedNumber(const Expr &Object) {
  const uint64_t Size = Object.Ty->Size;
  return (Object.Ty->isInteger() || Object.Ty->Kind == TypeKind::Float) && !isBitField(Object) &&
         llvm::all_of(pathTo(Object), [&](const Expr *Part) {
           return Part->Kind != ExprKind::Member ||
                  (Part->operand().Ty->Alignment >= Size &&
                   Part->operand().Ty->Fields[Part->Value].BitOffset % (8 * Size) == 0);
         });
}

class RecurrencePlanner {
public:
  RecurrencePlanner(const Surroundings &Given, const Stmt &Loop, const LoopShape &Shape,
                    const Trip &Listed)
      : Around(Given), Context(Given.Nest.Context), Aliases(*Context.Aliases), Each(Listed),
        B(Context.M, Loop.Loc), Writes(Aliases.footprintOf(Loop).withoutScalars().Writes),
        Result{.Loop = &Loop, .Shape = Shape, .Trip = B.temporary("trip", B.uint64())} {}

  /// Adds to Needs what the result assumes.
  std::optional<Recurrence> run(LaunchConditions &Needs) {
    const LoopShape &Shape = Result.Shape;
    if (!isUnchanged(*Shape.Bound) || !isUnchanged(*Shape.First))
      return std::nullopt;
    // If the CUDA compiler unrolls the loop whole, the thread's own arrays stay in registers.
    if (Shape.MostTrips <= target::MostIterationsInRegisters &&
        llvm::any_of(Each.Accesses,
                     [&](const Trip::Access &One) { return !isInDeviceMemory(*One.Object); }))
      return std::nullopt;
    for (size_t Number = 0; Number < Each.Accesses.size(); ++Number)
      addToGroup(Number);
    // The CUDA compiler loads ahead by itself in a loop that stores nothing new.
    if (llvm::none_of(Each.Accesses, [&](const Trip::Access &One) {
          return One.Stores && (!One.Closed || names(*One.Closed, *Shape.Counter));
        }))
      return std::nullopt;
    for (const Group &One : Groups) {
      LaunchConditions Own;
      if (liesApart(One, Own) && hold(One))
        Needs.add(Own);
    }
    if (Result.Lines.empty())
      return std::nullopt;
    Result.Body = Each.rewritten([&](size_t Number, const Expr &Object) -> const Expr * {
      const auto Found = Held.find(Number);
      if (Found == Held.end())
        return nullptr;
      const auto [Register, FirstTrip] = Found->second;
      if (FirstTrip == 0)
        return B.variable(Register);
      return B.conditional(
          B.binary(Operator::Less, B.load(Result.Trip), B.integer(B.uint64(), FirstTrip)),
          B.load(&Object), B.load(Register));
    });
    return std::move(Result);
  }

private:
  bool isUnchanged(const Expr &Value) const {
    return Aliases.mayFlow(Writes, Aliases.footprintOf(Value).Reads).isNoGiven(Around.Tested);
  }

  /// Whether all threads find the element at one address, which cannot be said of a private copy.
  bool isInDeviceMemory(const Expr &Object) const {
    return llvm::all_of(Aliases.referencesTo(Object), [&](const Reference &One) {
      const Variable *Root = One.Where.Root;
      const auto *Plan = Around.Region.Variables.find(Root);
      return Plan != Around.Region.Variables.end() && !Aliases.mayBeLocal(One) &&
             !Around.Copied.contains(Root) &&
             (One.Where.Hops != 0 ||
              (Plan->second.Mode == Passing::Mapped && !Plan->second.IsSnapshot));
    });
  }

  void addToGroup(size_t Number) {
    const Expr *Closed = Each.Accesses[Number].Closed;
    if (!Closed || !isAlignedNumber(*Closed) || !isUnchanged(*B.addressOf(Closed)) ||
        !isInDeviceMemory(*Each.Accesses[Number].Object))
      return;
    const Address Where = locate(Terms, *Closed);
    const Polynomial Step =
        Where.slope(Terms, B, Result.Shape.Counter) * *constantValue(*Result.Shape.Step);
    if (!Step.isValid() || Step == 0 || !inElements(Step, *Closed->Ty))
      return;
    for (Group &One : Groups)
      for (int64_t Lead = -target::LongestRecurrence; Lead <= target::LongestRecurrence; ++Lead)
        if (One.Ty == Closed->Ty && One.Step == Step && equal(*One.Where.Root, *Where.Root) &&
            One.Where.Offset + Step * Lead == Where.Offset) {
          One.Leads[Number] = Lead;
          return;
        }
    Groups.emplace_back(Group{Where, Step, Closed->Ty}).Leads[Number] = 0;
  }

  /// Null unless Bytes is a whole number of elements.
  const Expr *inElements(const Polynomial &Bytes, const Type &Element) const {
    const Polynomial::Division Parts = Bytes.divide(static_cast<int64_t>(Element.Size));
    return Parts.Remainder == 0 ? Terms.spell(B, Parts.Quotient, [](SymbolId) { return true; })
                                : nullptr;
  }

  /// The same with the sign that makes it positive if its variables are.
  const Expr *magnitudeOf(const Polynomial &Bytes, const Type &Element) const {
    return inElements(Bytes * (Bytes.content() < 0 ? -1 : 1), Element);
  }

  /// Whether Condition is sure to hold, or the launcher can test it.
  bool assume(const Expr *Condition, LaunchConditions &Needs) const {
    Condition = Condition ? Around.Host.exact(*Condition) : nullptr;
    if (Condition && !constantValue(*Condition))
      Needs.add({.Assumptions = {Condition}});
    return Condition && constantValue(*Condition) != 0;
  }

  /// Two walks with the same step through one array miss each other if they are interleaved, or if
  /// they start further apart than they get. Null if they are not such walks.
  const Expr *missEachOther(const Group &One, const Group &Other) const {
    if (One.Ty->Size != Other.Ty->Size || !(One.Step == Other.Step) ||
        !equal(*One.Where.Root, *Other.Where.Root))
      return nullptr;
    const Expr *Distance = magnitudeOf(One.Where.Offset - Other.Where.Offset, *One.Ty);
    const Expr *Step = magnitudeOf(One.Step, *One.Ty);
    const Expr *Trips = Around.Host.exact(*Result.Shape.TripCount);
    if (!Distance)
      return nullptr;
    const Expr *Zero = B.integer(B.int64(), 0);
    const Expr *Misses =
        B.binary(Operator::NotEqual, B.binary(Operator::Remainder, Distance, Step), Zero);
    if (Trips) {
      // Each walk reaches beyond the loop's trips by the leads of its accesses.
      const Expr *Reach = B.binary(Operator::Add, B.cast(B.int64(), Trips),
                                   B.integer(B.int64(), spanOf(One, Other) - 1));
      const Expr *Apart = B.binary(Operator::Divide, Distance, Step);
      Misses = B.binary(Operator::LogicalOr, B.binary(Operator::Greater, Apart, Reach), Misses);
    }
    return B.binary(Operator::LogicalAnd, B.binary(Operator::NotEqual, Step, Zero), Misses);
  }

  static int64_t spanOf(const Group &One, const Group &Other) {
    const auto [Least, Most] = std::ranges::minmax(llvm::to_vector(llvm::concat<const int64_t>(
        llvm::make_second_range(One.Leads), llvm::make_second_range(Other.Leads))));
    return Most - Least;
  }

  bool stores(const Group &One) const {
    return llvm::any_of(llvm::make_first_range(One.Leads),
                        [&](size_t Number) { return Each.Accesses[Number].Stores; });
  }

  /// Whether no access of the loop outside the group can tell where its elements are kept.
  bool liesApart(const Group &One, LaunchConditions &Needs) const {
    const bool Stores = stores(One);
    if (Stores && !assume(B.binary(Operator::NotEqual, magnitudeOf(One.Step, *One.Ty),
                                   B.integer(B.int64(), 0)),
                          Needs))
      return false;
    References Own;
    for (const size_t Number : llvm::make_first_range(One.Leads))
      Own.insert_range(Aliases.referencesTo(*Each.Accesses[Number].Object));
    const auto IsApart = [&](const Expr *Object) {
      return Aliases.mayAlias(Own, Aliases.referencesTo(*Object)).isNoGiven(Around.Tested);
    };
    llvm::SmallPtrSet<const Group *, 8> Missed{&One};
    for (const auto [Number, Access] : llvm::enumerate(Each.Accesses)) {
      const auto Other =
          llvm::find_if(Groups, [&](const Group &Some) { return Some.Leads.contains(Number); });
      const bool IsGrouped = Other != Groups.end();
      if ((!Stores && !Access.Stores) || (IsGrouped && Missed.contains(&*Other)) ||
          IsApart(Access.Object))
        continue;
      if (!IsGrouped || !assume(missEachOther(One, *Other), Needs))
        return false;
      Missed.insert(&*Other);
    }
    return llvm::all_of(Each.Variables, IsApart);
  }

  /// Whether all lanes of a warp reach the loop together, and make the same trips.
  bool isUniform() const {
    const LoopPlan &Nest = Around.Nest.Loop;
    const Uses &Inside = Context.Use.ofFinal(*Nest.Loop);
    return Nest.Gang && !Nest.GangChunk && !Nest.Nest.front().Tile &&
           llvm::is_contained(Nest.body().Children, Result.Loop) &&
           !findExit(Nest.body(), /*IsLoopBody=*/false) && !Inside.HasTargets && !Inside.Stops &&
           uniformShape(Context, Nest, *Result.Loop) && Around.Host.exact(*Result.Shape.TripCount);
  }

  const Expr *isRow(const Group &One, const Expr *Step) const {
    const Expr *Object = Each.Accesses[One.Leads.front().first].Object;
    const bool AreFarApart = llvm::any_of(Around.Nest.alongLanes(), [&](const StridedAccess &Some) {
      return Some.Object == Object && Some.Step >= Stride::Large;
    });
    // A gang's own arrays may need all the shared memory.
    if (!AreFarApart || !Around.Region.Privates.empty() ||
        (One.Ty->Size != 4 && One.Ty->Size != 8) || !Around.Host.exact(*Step) || !isUniform())
      return B.boolean(false);
    const auto Is = [&](int64_t Value) {
      return B.binary(Operator::Equal, Step, B.integer(B.int64(), Value));
    };
    return B.binary(Operator::LogicalOr, Is(1), Is(-1));
  }

  /// Makes a line of the group, if its sure accesses tell which elements it loads and stores.
  bool hold(const Group &One) {
    std::set<int64_t> Sure, SurelyStored, Stored, Loaded;
    for (const auto &[Number, Lead] : One.Leads) {
      const Trip::Access &Access = Each.Accesses[Number];
      for (const auto &[Set, Belongs] :
           {std::pair(&Sure, Access.IsSure),
            std::pair(&SurelyStored, Access.IsSure && Access.Stores),
            std::pair(&Stored, Access.Stores), std::pair(&Loaded, Access.Loads)})
        if (Belongs)
          Set->insert(Lead);
    }
    if (Sure.empty() || Stored != SurelyStored ||
        (!Stored.empty() && *Stored.rbegin() - *Stored.begin() >= std::ssize(Stored)))
      return false;
    const int64_t Newest = *Sure.rbegin(), OldestSure = *Sure.begin();
    const auto IsNewest = [&](const auto &Entry) { return Entry.second == Newest; };
    const Trip::Access &First = Each.Accesses[llvm::find_if(One.Leads, IsNewest)->first];
    Line New{.Name = arrayName(*First.Object),
             .Newest = First.Closed,
             .Step = inElements(One.Step, *One.Ty),
             .LoadsNewest = (First.Loads || !First.IsSure) && !Loaded.empty()};
    New.IsRow = isRow(One, New.Step);
    if (Loaded.empty() && constantValue(*New.IsRow) == 0)
      return false;
    const int64_t Oldest = Loaded.empty() ? OldestSure : std::min(OldestSure, *Loaded.begin());
    for (int64_t Lead = Newest; Lead >= Oldest; --Lead)
      New.Registers.push_back(
          {B.temporary(New.Name +
                           (Lead == Newest ? "_now" : "_back" + std::to_string(Newest - Lead)),
                       One.Ty),
           Lead < Newest && Lead >= OldestSure && !Loaded.empty() && *Loaded.begin() <= Lead,
           Stored.contains(Lead)});
    // What lies ahead of the sure accesses is still in memory, and so is what lies before them all.
    for (const auto &[Number, Lead] : One.Leads)
      if (Lead <= Newest)
        Held[Number] = {New.Registers[Newest - Lead].Var, std::max<int64_t>(OldestSure - Lead, 0)};
    Result.Lines.push_back(std::move(New));
    return true;
  }

  const Surroundings &Around;
  const LoopContext &Context;
  const AliasOracle &Aliases;
  const Trip &Each;
  Builder B;
  References Writes;
  Algebra Terms;
  std::vector<Group> Groups;
  /// For the number of an access, its register and the first trip in which that has its element.
  llvm::DenseMap<size_t, std::pair<const Variable *, int64_t>> Held;
  Recurrence Result;
};

VariableSet findCopied(const RegionPlan &Region, const KernelPlan &Kernel) {
  VariableSet Copied;
  const auto Add = [&](const auto &Plans) {
    for (const auto &Each : Plans)
      Copied.insert(pathTo(*Each.Item.Object).front()->Var);
  };
  Add(Region.Privates);
  for (const GangReduction &Each : Kernel.Reductions)
    Add(std::array{Each.Reduction});
  for (const LoopPlan &Loop : llvm::make_second_range(Kernel.Loops.Loops)) {
    Add(Loop.Privates);
    Add(Loop.Reductions);
  }
  return Copied;
}

/// Whether the header does nothing but count, by a constant, and the counter cannot wrap around.
bool walksStraight(const Stmt &Loop, const LoopShape &Shape) {
  const Type &Ty = *Shape.Counter->Ty;
  return Ty.isInteger() && constantValue(*Shape.Step) &&
         (!Loop.Init || startsCounter(Loop, *Shape.Counter)) &&
         (Shape.Relation != Operator::NotEqual || (Ty.Signed && Ty.Size >= 4) || Ty.Size == 8);
}

void findRecurrences(const Surroundings &Around, const Stmt &Code, NestParameters &Found) {
  const LoopContext &Context = Around.Nest.Context;
  for (const Stmt *Loop : outermostLoops(Code)) {
    const std::optional<LoopShape> Shape =
        llvm::expectedToOptional(analyzeLoopShape(Context.M, Context.Use, *Loop));
    std::optional<Trip> Each;
    if (Shape && walksStraight(*Loop, *Shape) && Shape->MostTrips > 2 * target::MostUnrolledTrips)
      Each = Trip::of(Context.M, Context.Use, *Loop->Body,
                      Around.Nest.closedForms(*Loop, {Shape->Counter}), target::MostUnrolledTrips);
    if (!Each)
      findRecurrences(Around, *Loop->Body, Found);
    else if (std::optional<Recurrence> Own =
                 RecurrencePlanner(Around, *Loop, *Shape, *Each).run(Found.Conditions))
      Found.Recurrences.push_back(std::move(*Own));
  }
}

} // namespace

std::vector<NestParameters> proposeRecurrences(NestProfile &Nest, const HostValues &Host,
                                               const RegionPlan &Region, const KernelPlan &Kernel,
                                               llvm::ArrayRef<VariablePair> Tested) {
  NestParameters Longest(Nest.Loop);
  findRecurrences({Nest, Host, Region, Tested, findCopied(Region, Kernel)}, Nest.Loop.body(),
                  Longest);
  if (Longest.Recurrences.empty())
    return {};
  NestParameters Shorter = Longest;
  for (auto [Long, Short] : llvm::zip_equal(Longest.Recurrences, Shorter.Recurrences)) {
    const uint64_t Fitting = std::min<uint64_t>(target::MostStripBytes / Long.bytesOfTrip(),
                                                target::MostStripInstructions /
                                                    std::max(instructionsIn(*Long.Body), 1U));
    Long.StripTrips = llvm::bit_floor(std::clamp<uint64_t>(Fitting, 1, target::LongestStrip));
    Short.StripTrips = std::max(Long.StripTrips / 4, 1U);
    for (Recurrence *Each : {&Long, &Short})
      for (Line &One : Each->Lines)
        if (Each->StripTrips * One.Newest->Ty->Size < target::SectorBytes)
          One.IsRow = Builder(Nest.Context.M).boolean(false);
  }
  return {std::move(Longest), std::move(Shorter)};
}

} // namespace gangway
