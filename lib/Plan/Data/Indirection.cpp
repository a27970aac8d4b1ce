#include "Plan/Data/Indirection.h"

#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Plan/Data/Pointers.h"
#include <set>

namespace gangway {

using namespace ir;

namespace {

constexpr size_t MostNamedPointers = 8;

bool holdsArray(const Type &Ty) {
  return Ty.isArray() ||
         llvm::any_of(Ty.Fields, [](const Field &Each) { return holdsArray(*Each.Ty); });
}

bool isBare(const ItemPlan &Item) { return Item.What == ItemPlan::Kind::Pointer && !Item.Length; }

bool isInUnion(const Expr &Object) {
  return anyExpr(Object, [](const Expr &Step) { return Step.Ty->IsUnion; });
}

/// As the source has it: a lambda's capture goes by its own name, and so does a container.
std::string nameOf(const Expr &Object) {
  if (Object.Kind == ExprKind::Dereference && Object.operand().Kind == ExprKind::Load)
    if (const Expr &Slot = Object.operand().operand();
        Slot.Kind == ExprKind::Member &&
        Slot.operand().Ty->Fields[Slot.Value].Refers != Field::Reference::No)
      return nameOf(Slot);
  if (Object.Kind != ExprKind::Member)
    return toString(Object);
  const Expr &Outer = Object.operand();
  const Field &Own = Outer.Ty->Fields[Object.Value];
  if (Outer.Ty->IsClosure)
    return Own.Name == "self" ? "this" : Own.Name;
  if (Own.isOfLibrary() || Own.Name == "unnamed")
    return nameOf(Outer);
  const std::string Holder = nameOf(Outer);
  if (Holder == toString(Outer))
    return toString(Object);
  return Holder + (Holder == "this" ? "->" : ".") + Own.Name;
}

class IndirectionPlanner {
public:
  IndirectionPlanner(const LoopContext &Within, const Uses &InRegion, RegionPlan &Result)
      : Context(Within), Sections(*Within.Sections), All(InRegion), Plan(Result),
        Fields(findFieldUses(*Within.Scope)), B(Within.M, Result.Construct->Loc),
        WritesAnywhere(writesWithoutBounds()) {}

  void run() {
    for (auto &[Var, Own] : Plan.Variables) {
      if (!Own.Item)
        continue;
      if (Var->Ty->isRecord())
        addReferents(*B.variable(Var), LongestChain);
      if (Var->Ty->isRecord() && Own.Mode == Passing::Mapped && Fields.Downcasts.contains(Var->Ty))
        widenToDerived(Own);
      Plan.Items[*Own.Item].Escapes = Context.Aliases->letsOut(*Var);
      if (!Plan.Items[*Own.Item].Clause)
        describe(Own, Plan.Items[*Own.Item]);
    }
    for (ItemPlan &Item : Plan.Items) {
      Item.IsNarrowed = WritesAnywhere && !Item.Clause && !Item.Holder &&
                        Item.Action == DataAction::Copyin && Item.What != ItemPlan::Kind::Value;
      if (!Item.PointerMembers.empty())
        findLeaders(Item);
    }
    findFamilies();
    nameLoadedPointers();
  }

private:
  /// Pointers that are compared may lead into one array, and must then keep their distance.
  void findFamilies() {
    for (const auto &[One, Other, AreInOneArray] : Sections.comparedPointers()) {
      const VariablePlan Left = Plan.Variables.lookup(One), Right = Plan.Variables.lookup(Other);
      const auto HasAddress = [](const VariablePlan &Each) {
        return Each.Item &&
               Each.Mode == (Each.Var->Ty->isPointer() ? Passing::Pointer : Passing::Mapped);
      };
      if (!HasAddress(Left) || !HasAddress(Right))
        continue;
      const unsigned Kept =
          Plan.Items[*Left.Item].Family ? Plan.Items[*Left.Item].Family : *Left.Item + 1;
      const unsigned Former = std::exchange(Plan.Items[*Right.Item].Family, Kept);
      Plan.Items[*Left.Item].Family = Kept;
      for (ItemPlan &Item : Plan.Items)
        if (Former != 0 && Item.Family == Former)
          Item.Family = Kept;
      if (const std::pair Pair(*Left.Item, *Right.Item);
          AreInOneArray && !llvm::is_contained(Plan.Subtracted, Pair))
        Plan.Subtracted.push_back(Pair);
    }
  }
  /// Whether the region may write to implicit data under a name that has no section.
  bool writesWithoutBounds() const {
    return All.WritesUnknown || llvm::any_of(All.WrittenThrough, [&](const Variable *Var) {
             const auto *Found = Plan.Variables.find(Var);
             if (Found == Plan.Variables.end())
               return Context.Use.isGlobal(*Var);
             if (!Var->Ty->isPointer() || holdsPointer(*Var->Ty->Element) ||
                 Found->second.Mode == Passing::Mapped)
               return true;
             const std::optional<unsigned> Item = Found->second.Item;
             return Item && isBare(Plan.Items[*Item]) && !Plan.Items[*Item].Silent;
           });
  }

  void addReferents(const Expr &Object, unsigned Hops) {
    const Type &Record = *Object.Ty;
    if (!Record.isRecord() || Record.IsUnion || Hops == 0)
      return;
    for (const auto [Number, Each] : llvm::enumerate(Record.Fields)) {
      if (!Fields.mayUse(Record, Number) && !Fields.Whole.contains(&Record))
        continue;
      const Expr *Member = B.member(&Object, Number);
      if (Each.Refers == Field::Reference::No) {
        addReferents(*Member, Hops);
      } else if (Fields.mayUse(Record, Number) && Each.Ty->Element->Size != 0) {
        const Expr &Target = *B.dereference(B.load(Member));
        if (Record.IsClosure)
          warnIfCopied(Each);
        addReferent(Target, *Member,
                    Each.Refers == Field::Reference::ToMutable &&
                        (Fields.mayChangeTarget(Record, Number) ||
                         (WritesAnywhere && holdsArray(*Target.Ty))));
        addReferents(Target, Hops - 1);
      }
    }
  }

  /// A lambda from outside the region refers to the original of a variable, never to a copy.
  void warnIfCopied(const Field &Reference) const {
    for (const Variable *Var : Plan.KeptOnHost)
      if (Var->Name == Reference.Name && Var->Ty == Reference.Ty->Element)
        Context.Diags.warning(Plan.Variables.lookup(Var).Source->FirstUse,
                              "the region assigns to a private copy of '" + Var->Name +
                                  "', but a lambda that it calls refers to the original; pass it "
                                  "as an argument");
  }

  void addReferent(const Expr &Target, const Expr &Reference, bool IsWritten) {
    const std::string Name = nameOf(Reference);
    ItemPlan &Item = Plan.Items.emplace_back(
        ItemPlan{.What = ItemPlan::Kind::Object,
                 .Text = Name + (Name == "this"         ? "[:1]"
                                 : Target.Ty->isArray() ? "[:]"
                                                        : ""),
                 .Action = IsWritten ? DataAction::Copy : DataAction::Copyin,
                 .Object = &Target,
                 .PointerMembers = pointersIn(*Target.Ty),
                 .Silent = Target.Ty->isContainer(),
                 .Reason = "the region reaches it through a reference",
                 .Holder = &Reference});
    describeObject(Item, *Target.Ty, IsWritten);
    Item.IsFollowed = true;
  }

  /// A region in a base class may cast `this` down, and use members that the base does not have.
  void widenToDerived(VariablePlan &Own) {
    const Variable &Var = *Own.Var;
    const Type *Derived = Fields.Downcasts.lookup(Var.Ty);
    if (!Sections.leaves(Var) || Plan.Items[*Own.Item].IsInferred)
      return;
    if (!Var.Ty->KnowsItsDerived) {
      if (ItemPlan &Item = Plan.Items[*Own.Item]; !Item.Clause) {
        Item.Action = DataAction::Present;
        Item.Reason = "it is cast to a derived class, so its size is not known";
      }
      return;
    }
    if (Plan.Items[*Own.Item].Clause) {
      Own.Item = Plan.Items.size();
      Plan.Items.push_back({.What = ItemPlan::Kind::Object,
                            .Text = Var.Name,
                            .Action = DataAction::Copyin,
                            .Silent = true});
    }
    ItemPlan &Item = Plan.Items[*Own.Item];
    Item.Object = B.dereference(B.cast(B.M.pointerType(Derived), B.addressOf(B.variable(&Var))));
    Item.PointerMembers = pointersIn(*Derived);
  }

  void describeObject(ItemPlan &Item, const Type &Ty, bool IsWritten) const {
    if (Ty.isRecord())
      Item.RecordBytes = bytesInUse(Fields, Ty);
    Item.IsWritten = IsWritten && Item.RecordBytes;
    if (IsWritten && Fields.StoresPointers && holdsPointer(Ty) && Item.Action == DataAction::Copy) {
      Item.PointerMembers = pointersIn(Ty);
      Item.MovesPointers = true;
    }
  }

  void describe(const VariablePlan &Own, ItemPlan &Item) {
    const Variable &Var = *Own.Var;
    const bool IsWritten = All.Written.contains(&Var) && !Own.Source->IsConst;
    if (Item.What == ItemPlan::Kind::Pointer) {
      describePointer(Var, Item);
    } else if (Item.What == ItemPlan::Kind::Object && !Var.Ty->isScalar()) {
      describeObject(Item, *Item.Object->Ty, IsWritten);
      // A snapshot reads all of the record, and the fields of a derived one are not seen together.
      if (Own.IsSnapshot || Item.Object->Ty != Var.Ty) {
        Item.RecordBytes = {0, Item.Object->Ty->Size};
        Item.IsWritten = IsWritten;
      }
    }
    if (!All.ReadThrough.contains(&Var) && !All.WrittenThrough.contains(&Var))
      return;
    if (!Var.Ty->isPointer()) {
      ItemPlan &Holder = Plan.Items[Own.Standby.value_or(*Own.Item)];
      Holder.IsFollowed = true;
      Item.MembersGoForwards = Holder.MembersGoForwards =
          !Item.Escapes && Sections.followsWithoutEnds(Var);
    } else if (Own.Mode == Passing::Mapped) {
      // A pointer that stays in memory has a second item, for what it leads to.
      Item.MembersGoForwards = Sections.goesForwards(Var);
      for (ItemPlan &Each : Plan.Items)
        if (Each.What == ItemPlan::Kind::Pointer && Each.Object->Var == &Var && isBare(Each)) {
          Each.IsFollowed = true;
          Each.GoesForwards = Item.MembersGoForwards;
        }
    }
  }

  void describePointer(const Variable &Var, ItemPlan &Item) {
    Item.IsBesidePointers = Item.IsInferred && (!Fields.LoadedPointers.empty() || All.UsesSlots);
    Item.WriteUnit = Item.IsInferred && !WritesAnywhere ? Sections.unitOfWritesThrough(Var) : 0;
    Item.IsBesideGlobals = Item.Length && All.UsesSlots;
    if (!Var.Ty->isPointer())
      return;
    Item.IsFollowed =
        isBare(Item) && !Sections.arrayMarkedBy(Var) &&
        (All.ReadThrough.contains(&Var) || All.WrittenThrough.contains(&Var) || Item.Escapes);
    Item.GoesForwards = (isBare(Item) || (Item.IsInferred && (!Item.IsExact || Item.Holds))) &&
                        Sections.goesForwards(Var);
    Item.MembersGoForwards = !Item.PointerMembers.empty() && !Item.Escapes &&
                             Sections.followsWithoutEnds(Var, /*Hops=*/2);
    if (Sections.staysInOneRecord(Var))
      describeObject(Item, *Var.Ty->Element, All.WrittenThrough.contains(&Var));
    const VariablePlan Marked = Plan.Variables.lookup(Sections.arrayMarkedBy(Var));
    if (Marked.Item && (Marked.Mode == Passing::Pointer || Marked.Var->Ty->isArray()) &&
        !Plan.Items[*Marked.Item].Marks)
      Item.Marks = Marked.Item;
    // Two absent pointers keep neither their order nor their distance, and a loop from one to the
    // other would quietly make no trips.
    else if (isBare(Item) && !Item.Silent && Sections.isOrdered(Var))
      Item.Action = DataAction::Present;
  }

  /// The field in whose array the pointer with that Number marks a place, whatever the object.
  const Field *leaderOf(const Type &Record, unsigned Number) const {
    const auto Found = Fields.Subtrahends.find({&Record, Number});
    return Found != Fields.Subtrahends.end() ? &Record.Fields[Found->second] : nullptr;
  }

  /// In an object at offset Start. No pointer that is translated lies beyond Last.
  void findMarks(const Type &Ty, uint64_t Start, uint64_t Last,
                 std::map<uint64_t, uint64_t> &Marked) const {
    if (Ty.isArray() && holdsPointer(Ty))
      for (uint64_t At = Start; At < Start + Ty.Size && At <= Last; At += Ty.Element->Size)
        findMarks(*Ty.Element, At, Last, Marked);
    for (const auto [Number, Each] : llvm::enumerate(Ty.Fields)) {
      findMarks(*Each.Ty, Start + (Each.BitOffset / 8), Last, Marked);
      if (const Field *Leader = leaderOf(Ty, Number))
        Marked[Start + (Each.BitOffset / 8)] = Start + (Leader->BitOffset / 8);
    }
    if (Ty.Holds && Ty.Holds->Form <= Container::Kind::Bits) {
      const uint64_t Begin = Start + Ty.Holds->Offset;
      Marked.erase(Begin);
      for (uint64_t Word = sizeof(void *); Word < Ty.Holds->bytes(); Word += sizeof(void *))
        Marked[Begin + Word] = Begin;
    }
  }

  void findLeaders(ItemPlan &Item) {
    const Expr &Object = *Item.Object;
    const bool IsPointee = Item.What == ItemPlan::Kind::Pointer && Object.Ty->isPointer();
    if (Object.Ty->isPointer() && !IsPointee)
      return;
    std::map<uint64_t, uint64_t> Marked;
    if (Object.Var && !Item.MovesPointers)
      Marked = Sections.membersMarkedIn(*Object.Var);
    findMarks(IsPointee ? *Object.Ty->Element : *Object.Ty, 0, Item.PointerMembers.back(), Marked);
    if (Marked.empty())
      return;
    for (uint64_t Offset : Item.PointerMembers) {
      // `limit - end` and `end - begin` make a chain, and two opposite differences a cycle.
      std::set<uint64_t> Chain;
      while (Chain.insert(Offset).second && Marked.contains(Offset))
        Offset = Marked[Offset];
      Item.Leaders.push_back(Marked.contains(Offset) ? *Chain.begin() : Offset);
    }
  }

  void nameLoadedPointers() {
    const auto Add = [&](const Expr &Object) {
      if (Plan.LoadedPointers.size() == MostNamedPointers)
        return;
      // The variables of the standard library's functions mean nothing to the user.
      if (std::string Name = nameOf(Object); !llvm::StringRef(Name).ltrim("(*").starts_with("__") &&
                                             !llvm::is_contained(Plan.LoadedPointers, Name))
        Plan.LoadedPointers.push_back(std::move(Name));
    };
    // No container is followed in a union, since another member may be the one in use.
    forEachExpr(*Context.Scope, [&](const Expr &Node) {
      if (Node.Kind == ExprKind::Member && Node.Ty->Holds && isInUnion(Node))
        Add(Node);
    });
    for (const Expr *Slot : Fields.LoadedPointers) {
      const bool IsReference =
          Slot->Kind == ExprKind::Member &&
          Slot->operand().Ty->Fields[Slot->Value].Refers != Field::Reference::No;
      if (!IsReference && !isInHeader(*Slot))
        Add(*Slot);
    }
  }

  const LoopContext &Context;
  SectionAnalysis &Sections;
  const Uses &All;
  RegionPlan &Plan;
  const FieldUses Fields;
  Builder B;
  const bool WritesAnywhere;
};

} // namespace

void planIndirection(const LoopContext &Context, const Uses &All, RegionPlan &Plan) {
  IndirectionPlanner(Context, All, Plan).run();
}

} // namespace gangway
