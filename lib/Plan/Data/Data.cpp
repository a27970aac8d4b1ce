#include "Plan/Data/Data.h"

#include "Analysis/Memory/Liveness.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Plan/Data/CaptureUses.h"
#include "Plan/Data/Captures.h"
#include "Plan/Data/Pointers.h"

namespace gangway {

using namespace ir;
using RootPart = DataItem::RootPart;

namespace {

bool ownsElements(const Type &Ty) {
  return (Ty.isArray() && ownsElements(*Ty.Element)) ||
         llvm::any_of(Ty.Fields,
                      [](const Field &Each) { return Each.Owns || ownsElements(*Each.Ty); });
}

/// `a[:]` in C, and `a(:,:)` in Fortran.
std::string wholeText(const Variable &Var) {
  if (Var.Rank == 0)
    return Var.Name + (Var.Ty->isArray() ? "[:]" : "");
  return Var.Name + "(" + llvm::join(std::vector<llvm::StringRef>(Var.Rank, ":"), ",") + ")";
}

/// Kernel arguments are limited to 32 KiB in all, so larger objects travel through memory.
constexpr uint64_t LargestArgument = 256;

class DataPlanner {
public:
  DataPlanner(const LoopContext &Within, const HostValues &Values, RegionPlan &Result)
      : Context(Within), Host(Values), Plan(Result), Construct(*Result.Construct),
        Region(*Construct.Compute), B(Context.M, Construct.Loc),
        All(Context.Use.ofFinal(*Region.Body)), Needs(Context, Plan) {}

  void run() {
    // A record must be present before a clause can find a member inside it. Other implicit items
    // come last, to find what the clauses have mapped.
    for (const Capture &Each : Region.Captures)
      if (hasEmbeddedItem(*Each.Var) && !Plan.Variables.contains(Each.Var))
        planCapture(Each);
    FirstClause = Plan.Items.size();
    for (const DataItem &Item : Construct.Data)
      Plan.Items.push_back({.Clause = &Item});
    for (bool Scalars : {true, false})
      for (const Capture &Each : Region.Captures)
        if (Each.Var->Ty->isScalar() == Scalars && !Plan.Variables.contains(Each.Var))
          planCapture(Each);
    for (auto &[Var, Each] : Plan.Variables)
      if (Each.Mode == Passing::Carried && !crossesKernels(*Var))
        Each.Mode = Passing::Local;

    for (const PrivateItem &Item : Region.Privates)
      Plan.Privates.push_back({.Item = sizedOnHost(Item)});
    for (const PrivateItem &Item : Region.Firstprivates)
      if (Item.Length || !plainVariable(*Item.Object))
        Plan.Privates.push_back({.Item = sizedOnHost(Item), .How = PrivatePlan::Kind::Copied});
    for (KernelPlan &Kernel : Plan.Kernels) {
      for (GangReduction &Each : Kernel.Reductions) {
        checkFixedTarget(Each.Reduction.Item, Kernel);
        Each.Reduction.Item = sizedOnHost(Each.Reduction.Item);
      }
    }
  }

private:
  const DataItem *clauseFor(const Variable &Var, RootPart Part) const {
    auto Found = llvm::find_if(Construct.Data, [&](const DataItem &Item) {
      return Item.Root == &Var && Item.Part == Part && Item.Action != DataAction::Attach;
    });
    return Found == Construct.Data.end() ? nullptr : &*Found;
  }

  unsigned numberOf(const DataItem &Item) const {
    return FirstClause + (&Item - Construct.Data.data());
  }

  bool hasEmbeddedItem(const Variable &Var) const {
    return Var.Ty->isRecord() && !clauseFor(Var, RootPart::Whole) &&
           llvm::any_of(Construct.Data, [&](const DataItem &Item) {
             return Item.Root == &Var && Item.Form == DataItem::BaseForm::Object;
           });
  }

  unsigned add(ItemPlan Item) {
    Plan.Items.push_back(std::move(Item));
    return Plan.Items.size() - 1;
  }

  bool crossesKernels(const Variable &Var) const {
    if (!Var.Ty->isScalar() || Var.Temporary || All.AddressTaken.contains(&Var))
      return true;
    return llvm::any_of(Plan.Kernels, [&](const KernelPlan &Kernel) {
      return isLiveIn(Context.Use, Var, *Kernel.Body);
    });
  }

  void planCapture(const Capture &Source) {
    const Variable &Var = *Source.Var;
    VariablePlan Own{.Var = &Var, .Source = &Source};
    const PrivateItem *First = findItem(Region.Firstprivates, Var);
    if (Source.IsValue) {
      Own.Mode = Passing::Value;
    } else if (findItem(Region.Privates, Var) || !Needs.isNeeded(Var)) {
      Own.Mode = Passing::Local;
    } else if (First) {
      planFirstprivate(*First, Own);
    } else {
      checkDefaultNone(Source);
      if (Var.Ty->isPointer())
        planPointer(Own);
      else if (Var.Ty->isScalar())
        planScalar(Own);
      else
        planAggregate(Own);
    }
    bool IsCopy = Own.Mode != Passing::Mapped && Own.Mode != Passing::Result;
    if (IsCopy && !First && Var.Ty->isScalar() && All.Written.contains(&Var) &&
        !findItem(Region.Privates, Var) && !Context.is(ConstructKind::Kernels))
      Plan.KeptOnHost.push_back(&Var);
    for (const std::optional<unsigned> Item : {Own.Item, Own.Standby})
      if (Item && Var.Ty->isContainer())
        Plan.Items[*Item].Silent = true;
    Plan.Variables[&Var] = Own;
  }

  void checkDefaultNone(const Capture &Source) const {
    const Variable &Var = *Source.Var;
    if (Region.Default != DefaultClause::None || Source.VisibleClause || Source.IsThis ||
        !touchesOuterCopy(Context.Use, Var, *Region.Body) || findItem(Region.Reductions, Var) ||
        llvm::any_of(Construct.Data, [&](const DataItem &Item) { return Item.Root == &Var; }))
      return;
    if (const ReductionPlan *Reduction = Needs.resultIn(Var);
        Reduction && Region.Combined && !Reduction->Inferred)
      return;
    Context.Diags.error(Source.FirstUse,
                        "'" + Var.Name + "' is in no data clause, which 'default(none)' requires");
    Context.Diags.note(Construct.Loc, "the construct is here");
  }

  void noteInference(const Capture &Source, const llvm::Twine &What) const {
    Plan.Inferences.push_back({Source.FirstUse, What.str()});
  }

  void planFirstprivate(const PrivateItem &Item, VariablePlan &Own) {
    const Variable &Var = *Own.Var;
    if (Var.Ty->isPointer() && !Item.Length)
      return planPointerValue(Own, /*MayInfer=*/false);
    if (Var.Ty->isScalar() && !Item.Length) {
      Own.Mode = Passing::Value;
      return;
    }
    if (!Var.Ty->IsClosure && !Item.IsOriginal && ownsElements(*Var.Ty) &&
        All.WrittenThrough.contains(&Var))
      Context.Diags.error(Item.Loc,
                          "the firstprivate copies of '" + Item.Text +
                              (Context.M.IsFortran
                                   ? "' would share an allocatable component, which the region may "
                                     "change; use an array of its own"
                                   : "' would share the elements of a std::vector, which the "
                                     "region may change; use a section or a std::array"));
    bool IsSmall = Var.Ty->isRecord() && Var.Ty->Size <= LargestArgument && !Item.IsOriginal;
    Own.Mode = IsSmall ? Passing::Value : Passing::Firstprivate;

    Own.Item =
        add({.What = IsSmall ? ItemPlan::Kind::Value : ItemPlan::Kind::Firstprivate,
             .Text = Item.Text,
             .Object = Item.Object,
             .Lower = Item.Length ? onEntry(*Item.Lower, Item) : nullptr,
             .Length = Item.Length ? onEntry(*Item.Length, Item) : nullptr,
             .PointerMembers = Var.Ty->isRecord() ? pointersIn(*Var.Ty) : std::vector<uint64_t>(),
             .Silent = true});
    Plan.Items[*Own.Item].PointsIntoItself = Item.IsOriginal;
    if (!IsSmall && !Item.Length && !Item.IsOriginal)
      Plan.Privates.push_back({.Item = Item, .How = PrivatePlan::Kind::Copied});
  }

  void planScalar(VariablePlan &Own) {
    const Variable &Var = *Own.Var;
    const Capture &Source = *Own.Source;
    bool IsKernels = Context.is(ConstructKind::Kernels), IsWritten = All.Written.contains(&Var);
    const ReductionPlan *Reduction = Needs.resultIn(Var);
    std::string Reason;
    if (Reduction) {
      Reason = "it holds the result of a reduction";
      if (Reduction->Inferred && !IsKernels && !isInDataClause(Construct, Source))
        noteInference(Source, "a reduction on '" + Var.Name + "' is inferred and reaches the host");
    } else if (isAtomicTarget(Context.Use, Var, *Region.Body)) {
      Reason = "all gangs update it atomically";
      if (!IsKernels && !isInDataClause(Construct, Source))
        noteInference(Source, "'" + Var.Name + "' is shared by all gangs");
    } else if (IsKernels && IsWritten && (Context.LiveOut.contains(&Var) || crossesKernels(Var))) {
      Reason = "the region assigns to it";
    } else if (Context.Aliased.contains(&Var)) {
      Reason = "the region may also reach it under another name";
    } else if (!isInDataClause(Construct, Source)) {
      Own.Mode =
          !IsWritten || isLiveIn(Context.Use, Var, *Region.Body) ? Passing::Value : Passing::Local;
      // A kernels region copies its scalars, so a present copy counts rather than the host's.
      if (IsKernels && Own.Mode == Passing::Value && (!Source.IsConst || Var.IsReference))
        Own.Item = add({.What = ItemPlan::Kind::Value,
                        .Text = Var.Name,
                        .Object = B.variable(&Var),
                        .PrefersDevice = !Source.IsConst,
                        .Silent = true});
      return;
    }
    map(Own, DataAction::Copy, Reason);
    if (Reduction && !Plan.Items[*Own.Item].Clause && Needs.isOnlyResult(Var)) {
      Own.Mode = Passing::Result;
      Plan.Items[*Own.Item].IsResult = true;
    }
  }

  void planAggregate(VariablePlan &Own) {
    const Variable &Var = *Own.Var;
    if (Var.Ty->isArray() && Var.Ty->Count == 0 && !Own.Source->Bytes &&
        !isInDataClause(Construct, *Own.Source))
      return planUnsizedArray(Own);
    bool IsWritten = Own.Source->IsConst
                         ? isAssignedThroughCast(*Own.Source)
                         : All.Written.contains(&Var) || (Context.Aliased.contains(&Var) &&
                                                          Context.Aliases->mayChangeUnseen(Var));
    // No data clause can map what a lambda's pointers point to, so they are translated by value.
    if (Var.Ty->IsClosure && !IsWritten && Var.Ty->Size <= 8 * LargestArgument) {
      Own.Mode = Passing::Value;
      Own.Item = add({.What = ItemPlan::Kind::Value,
                      .Text = Var.Name,
                      .Object = B.variable(&Var),
                      .PointerMembers = pointersIn(*Var.Ty),
                      .Silent = true});
      return;
    }
    bool IsResult = Needs.resultIn(Var) != nullptr;
    DataAction Action = IsWritten || IsResult ? DataAction::Copy : DataAction::Copyin;
    // It is the elements of a container that a clause makes present, and not its header.
    if (Region.Default == DefaultClause::Present && !IsResult && !Var.Ty->isContainer())
      Action = DataAction::Present;
    Own.IsSnapshot = !IsWritten && !IsResult && isSteady(Var);
    if (Own.IsSnapshot && Action == DataAction::Copyin && !isInDataClause(Construct, *Own.Source) &&
        !hasEmbeddedItem(Var)) {
      ItemPlan Value{.What = ItemPlan::Kind::Value,
                     .Text = Own.Source->IsThis ? "this[:1]" : Var.Name,
                     .Action = Action,
                     .Object = B.variable(&Var),
                     .PointerMembers = pointersIn(*Var.Ty),
                     .Reason = "the region only reads it, so it travels as an argument"};
      // A parameter is hardly ever present, so it may cost a download when it is.
      if (Var.IsParameter && !Own.Source->IsReference) {
        Value.PrefersDevice = true;
        Own.Mode = Passing::Value;
        Own.IsSnapshot = false;
        Own.Item = add(std::move(Value));
        return;
      }
      map(Own, DataAction::NoCreate, "");
      Plan.Items[*Own.Item].Silent = true;
      Own.Standby = add(std::move(Value));
      return;
    }
    map(Own, Action, Action == DataAction::Copyin ? "the region only reads it" : "");
  }

  bool isAssignedThroughCast(const Capture &Constant) const {
    return (Constant.IsReference || Constant.IsThis) && All.Stored.contains(Constant.Var) &&
           !All.CallsUnseen && !All.WritesUnknown;
  }

  /// `extern double a[];` says no more than a pointer does.
  void planUnsizedArray(VariablePlan &Own) {
    ItemPlan Item{.What = ItemPlan::Kind::Pointer,
                  .Text = Own.Var->Name,
                  .Action = DataAction::NoCreate,
                  .Object = B.variable(Own.Var),
                  .Reason = "its extent cannot be inferred, so its data must be present"};
    inferItem(*Own.Source, Item);
    Own.Mode = Passing::Mapped;
    Own.Item = add(std::move(Item));
  }

  /// Whether Var is a small record that nothing in the region changes, under any name.
  bool isSteady(const Variable &Var) const {
    return Var.Ty->isRecord() && Var.Ty->Size <= LargestArgument &&
           !All.AddressTaken.contains(&Var) && !All.Volatile && !Context.Aliased.contains(&Var);
  }

  /// `(&first)[i]` makes a pointer of the reference. Returns false if it has no section.
  bool mapNeighbours(VariablePlan &Own, DataAction Action) {
    InferredSection Section = sectionOf(Context, Host, *Own.Var);
    if (!Section.Length || holdsPointer(*Own.Var->Ty) || Needs.resultIn(*Own.Var))
      return false;
    ItemPlan Item{.What = ItemPlan::Kind::Pointer,
                  .Action = Action,
                  .Object = B.variable(Own.Var),
                  .Reason = "the region reaches its neighbours through its address"};
    setSection(Item, Section.Lower, Section.Length);
    if (!Own.Source->IsThis)
      Item.Text = "(&" + Own.Var->Name + ")" + Item.Text.substr(Own.Var->Name.size());
    // Other threads may use the neighbours that it skips, and those of a constant may be constants.
    Section.IsExact = false;
    setInferred(Item, Section);
    Own.Item = add(std::move(Item));
    return true;
  }

  /// Gives a variable the device copy of its clause, or of an implicit item.
  void map(VariablePlan &Own, DataAction Action, const std::string &Reason) {
    const Variable &Var = *Own.Var;
    const Capture &Source = *Own.Source;
    Own.Mode = Passing::Mapped;
    if (const DataItem *Clause = clauseFor(Var, RootPart::Whole)) {
      Own.Item = numberOf(*Clause);
      return;
    }
    if (Context.Sections->reachesNeighboursOf(Var) && mapNeighbours(Own, Action))
      return;
    bool IsVisible = Source.VisibleClause == RootPart::Whole;
    bool HasPointers = All.ReadThrough.contains(&Var) || All.WrittenThrough.contains(&Var) ||
                       All.AddressTaken.contains(&Var);
    Own.Item = add({.What = ItemPlan::Kind::Object,
                    .Text = Source.IsThis ? "this[:1]" : wholeText(Var),
                    .Action = Action,
                    .Object = B.variable(&Var),
                    .PointerMembers = HasPointers ? pointersIn(*Var.Ty) : std::vector<uint64_t>(),
                    .Silent = IsVisible,
                    .Reason = Reason});
  }

  void planPointer(VariablePlan &Own) {
    const Variable &Var = *Own.Var;
    bool IsWritten = All.Written.contains(&Var);
    if ((IsWritten || Context.Aliased.contains(&Var)) && isInDataClause(Construct, *Own.Source))
      return map(Own, DataAction::Copy, "");
    if ((IsWritten && Context.LiveOut.contains(&Var)) ||
        (Context.Aliased.contains(&Var) && !isInDataClause(Construct, *Own.Source)))
      return planReturnedPointer(Own);
    if (IsWritten && !isLiveIn(Context.Use, Var, *Region.Body)) {
      Own.Mode = Context.is(ConstructKind::Kernels) ? Passing::Carried : Passing::Local;
      return;
    }
    planPointerValue(Own, /*MayInfer=*/true);
  }

  /// A kernels region copies its scalars, so the host sees where it has moved a pointer to.
  void planReturnedPointer(VariablePlan &Own) {
    if (isLiveIn(Context.Use, *Own.Var, *Region.Body))
      planPointerValue(Own, /*MayInfer=*/true);
    map(Own, DataAction::Copy, "the region assigns to it");
    ItemPlan &Item = Plan.Items[*Own.Item];
    Item.PointerMembers = pointersIn(*Own.Var->Ty);
    Item.MovesPointers = true;
  }

  void planPointerValue(VariablePlan &Own, bool MayInfer) {
    const Variable &Var = *Own.Var;
    const Capture &Source = *Own.Source;
    Own.Mode = Passing::Pointer;
    if (const DataItem *Clause = clauseFor(Var, RootPart::Pointee)) {
      Own.Item = numberOf(*Clause);
      return;
    }
    const bool IsFunction = Var.Ty->Element->Kind == TypeKind::Function;
    if (Source.VisibleDeviceptr || (IsFunction && !Context.Options.hasDeviceCode())) {
      Own.Mode = Passing::Value;
      return;
    }
    if (IsFunction) {
      Context.Diags.error(Source.FirstUse, "'" + Var.Name +
                                               "' points to a host function, which the device "
                                               "cannot call; call the function by name");
      return;
    }

    ItemPlan Item{.What = ItemPlan::Kind::Pointer,
                  .Text = Var.Name,
                  .Action = Context.Sections->isAlwaysDereferenced(Var) ? DataAction::Present
                                                                        : DataAction::NoCreate,
                  .Object = B.variable(&Var),
                  .Silent = Source.VisibleClause == RootPart::Pointee,
                  .Reason = "its extent cannot be inferred, so its data must be present"};
    if (const ReductionPlan *Reduction = Needs.resultIn(Var); Reduction && Reduction->Item.Length) {
      const PrivateItem &Stated = Reduction->Item;
      setSection(Item, onEntry(*Stated.Lower, Stated), onEntry(*Stated.Length, Stated));
      Item.Action = DataAction::Copy;
      Item.Reason = "it holds the result of a reduction";
    } else if (Item.Silent) {
      // The visible clause may name an empty section, or one of several through this pointer.
      Item.Action = DataAction::NoCreate;
      setInferred(Item, sectionOf(Context, Host, Var));
    } else if (MayInfer) {
      inferItem(Source, Item);
    }
    Own.Item = add(std::move(Item));
  }

  void setSection(ItemPlan &Item, const Expr *Lower, const Expr *Length) const {
    Item.Lower = Lower;
    Item.Length = Length;
    Item.Text = sectionText(Item.Object->Var->Name, *Lower, *Length);
  }

  static void setInferred(ItemPlan &Item, const InferredSection &Section) {
    Item.Lower = Section.Lower;
    Item.Length = Section.Length;
    Item.IsInferred = Section.Length != nullptr;
    Item.IsExact = Section.IsExact;
    Item.Holds = Section.Holds;
  }

  void inferItem(const Capture &Source, ItemPlan &Item) const {
    const Variable &Var = *Source.Var;
    InferredSection Section = sectionOf(Context, Host, Var);
    if (!Section.Length && Item.Action == DataAction::Present && Var.Ty->isPointer() &&
        Context.Sections->staysInOneRecord(Var))
      Section = {B.integer(B.int64(), 0), B.integer(B.int64(), 1), /*IsExact=*/true};
    // Its bounds, or the pointer itself, may change under another name.
    if (!Section.Length && Context.UsuallyBounded.contains(&Var))
      Section = {B.integer(B.int64(), 0), B.integer(B.int64(), 1), false, B.boolean(false)};
    if (!Section.Length)
      return;
    setSection(Item, Section.Lower, Section.Length);
    setInferred(Item, Section);
    if (Region.Default == DefaultClause::Present) {
      Item.Action = DataAction::Present;
      Item.Reason = "the default is present";
      return;
    }
    bool IsWritten = (Var.Ty->isPointer() ? All.WrittenThrough : All.Written).contains(&Var);
    Item.Action = IsWritten ? DataAction::Copy : DataAction::Copyin;
    Item.Reason = IsWritten ? "inferred from the subscripts; elements that are not written survive"
                            : "inferred from the subscripts; the region only reads it";
    if (constantValue(*Section.Length) == 1 && constantValue(*Section.Lower) == 0)
      Item.PointerMembers = pointersIn(*Var.Ty->Element);
    noteInference(Source, "the section '" + Item.Text + "' is inferred unless it is present");
  }

  const Expr *onEntry(const Expr &Bound, const PrivateItem &Item) const {
    if (const Expr *Value = Host.onEntry(Bound))
      return Value;
    Context.Diags.error(Item.Loc, "the bounds of '" + Item.Text +
                                      "' must be known on entry to the region; compute them into "
                                      "variables before it");
    return B.integer(B.int64(), 0);
  }

  /// Item with bounds that the launcher and the kernel are sure to agree on.
  PrivateItem sizedOnHost(PrivateItem Item) {
    if (!Item.Length)
      return Item;
    for (const Expr **Bound : {&Item.Lower, &Item.Length}) {
      if (const Expr *Exact = Host.exact(**Bound)) {
        *Bound = Exact;
        continue;
      }
      const Variable *Var = B.temporary(Bound == &Item.Lower ? "lower" : "length", B.int64());
      Plan.Variables[Var] = {
          .Var = Var, .Mode = Passing::Computed, .Definition = onEntry(**Bound, Item)};
      *Bound = B.load(Var);
    }
    return Item;
  }

  void checkFixedTarget(const PrivateItem &Item, const KernelPlan &Kernel) const {
    const Uses &Inside = Context.Use.ofFinal(*Kernel.Body);
    const Variable *Whole = containingVariable(*Item.Object);
    if (anyExpr(*Item.Object, [&](const Expr &E) {
          return E.Var && E.Var != Whole && E.Var->Ty->isScalar() && Inside.Written.contains(E.Var);
        }))
      Context.Diags.error(Item.Loc, "'" + Item.Text +
                                        "' is reduced across gangs, so it must be the same object "
                                        "throughout the region");
  }

  const LoopContext &Context;
  const HostValues &Host;
  RegionPlan &Plan;
  const ir::Construct &Construct;
  const ir::Region &Region;
  Builder B;
  const Uses &All;
  const CaptureUses Needs;
  unsigned FirstClause = 0;
};

} // namespace

void planData(const LoopContext &Context, const HostValues &Host, RegionPlan &Plan) {
  DataPlanner(Context, Host, Plan).run();
}

} // namespace gangway
