#include "Transform/Transform.h"

#include "IR/EarlyStart.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"
#include "Plan/Data/Captures.h"
#include "Plan/Schedule/LoopFacts.h"
#include "Transform/Arithmetic/LaunchValues.h"
#include "Transform/Arithmetic/Subscripts.h"
#include "Transform/Groups/SingleMode.h"
#include "Transform/Iterations/Reroll.h"
#include "Transform/Reductions/GangTotals.h"
#include "Transform/Restrict.h"

namespace gangway {

using namespace ir;

namespace {

/// Whether Code may keep the address of Var in a variable or in memory. Another thread could then
/// follow it, and a kernel's parameter is only within the reach of its own thread.
bool storesAddressOf(const Stmt &Code, const Variable &Var) {
  const auto HoldsAddress = [&](const Expr *Value) {
    return Value && (Value->Ty->isPointer() || !Value->Ty->isScalar()) &&
           anyExpr(*Value, [&](const Expr &E) {
             return E.Kind == ExprKind::AddressOf && containingVariable(E.operand()) == &Var;
           });
  };
  return anyStmt(
             Code,
             [&](const Stmt &S) { return S.Kind == StmtKind::Declare && HoldsAddress(S.Value); }) ||
         anyExpr(Code, [&](const Expr &E) {
           return E.Kind == ExprKind::Assign && HoldsAddress(E.Operands.back());
         });
}

class KernelBuilder {
public:
  KernelBuilder(Module &Owner, UseAnalysis &Analysis, const RegionPlan &Of,
                const KernelVersion &Planned)
      : Version(Planned), M(Owner), Region(Of), Kernel(*Planned.Plain), B(Owner, Kernel.Loc),
        Names(Owner), Inside(Analysis.of(*Kernel.Body)) {}

  const KernelVersion &Version;

  /// The first pass, which reads the routines as the user wrote them.
  void partition() {
    const LaunchPlan &Launch = Version.Launch;
    if (Kernel.Loops.usesThreads())
      Code.Outermost = {ThreadGroup::Kind::Gang,
                        Launch.Form != LaunchPlan::Block::Rows && !Launch.Workers.isStated()};
    Code.Body = B.block();
    std::vector<Stmt *> &Out = Code.Body->Children;
    for (const auto &[Var, Each] : Region.Variables)
      receive(Each);
    if (Inside.AsksPosition)
      Names.StatedLanes = receiveStatedLanes();

    for (const Variable *Array : Version.Parameters.Conditions.Aligned)
      Out.push_back(B.evaluate(B.intrinsic(
          Intrinsic::AssumeAligned, M.voidType(),
          {Names.apply(Array->Ty->isArray() ? B.decay(B.variable(Array)) : B.load(Array))})));

    Partitioner Loops(M, Kernel.Loops, Version.Parameters, &Launch, Names, Code);
    for (const PrivatePlan &Private : Region.Privates)
      if (needsCopy(Private))
        Loops.privatize(Private, Code.Outermost, Out);
    std::vector<GangTotal> Totals;
    for (const GangReduction &Each : Kernel.Reductions) {
      const PrivateItem &Item = Each.Reduction.Item;
      if (Version.Parameters.replaces(Item))
        continue;
      GangTotal Total{.Target = Names.apply(Item),
                      .Result = Results.lookup(plainVariable(*Item.Object))};
      Total.Own = Loops.beginGangReduction(Each, *Kernel.Body, Out);
      Totals.push_back(Total);
    }
    std::vector<Stmt *> Flushes;
    for (const Histogram &Each : Version.Parameters.Histograms)
      Flushes.push_back(beginHistogram(Each));
    for (const Stmt *Child : Kernel.Body->Children)
      Loops.lower(*Child, Code.Outermost, Out);
    llvm::append_range(Out, Flushes);
    if (!Totals.empty())
      Ending = finishReductions(B, Totals, Code, Arguments);
  }

  Function *finish(UseAnalysis &Partitioned, KernelInterface &Interface) {
    dropUnused();
    if (!Code.Outermost.isThread())
      enterSingleMode(M, Partitioned, Arguments.Parameters, Code);
    if (Ending)
      Code.Body->Children.push_back(Ending);
    placeStorage(M, Partitioned, Code, &Arguments);
    dropUnsafeRestrict(M, Partitioned, *Code.Body, Arguments.Parameters, Code.HasBarriers);
    factorSubscripts(M, Partitioned, *Code.Body);
    moveToLauncher(M, Partitioned, *Code.Body, Arguments);
    Interface = std::move(Arguments.Interface);

    const LaunchPlan &Launch = Version.Launch;
    std::string Comment = M.sentinel() + Region.Construct->Text;
    if (!Version.Purpose.empty())
      Comment += "\nThis kernel is launched when " + Version.Purpose + ".";
    return M.create(Function{.Name = Version.Name,
                             .Loc = Kernel.Loc,
                             .Result = M.voidType(),
                             .Parameters = Arguments.Parameters,
                             .Body = Code.Body,
                             .IsKernel = true,
                             .MaxThreads = mostThreads(Launch),
                             .MinBlocks = Launch.MinGangs,
                             .Comment = Comment});
  }

private:
  /// Declares and clears the gang's own bins, and returns the statement that adds them to the
  /// array.
  Stmt *beginHistogram(const Histogram &Each) {
    const Type *Element = Each.Element;
    const Variable *Bins =
        B.temporary(Each.Array->Name + "_of_gang", M.arrayType(Element, Each.Bins * Each.Copies));
    const ThreadGroup &Gang = Code.Outermost;
    Stmt *Clear = forEachScalar(
        B, {Extent{B.variable(Bins)}},
        [&](llvm::ArrayRef<const Expr *> Bin) {
          return B.evaluate(B.assign(Bin[0], B.zero(Element)));
        },
        Gang);
    llvm::append_range(Code.Body->Children, std::array{B.declare(Bins), Code.collective(Clear)});
    const Expr *Count = B.integer(B.int64(), static_cast<int64_t>(Each.Bins));
    Extent Whole{Names.apply(B.variable(Each.Array)), B.integer(B.int64(), 0),
                 Element == Each.Array->Ty ? nullptr : Count};
    Names.bindHistogram(Each.Updates,
                        {{Whole.address(B), B.decay(B.variable(Bins)), Count}, Each.Copies});
    return Code.collective(B.evaluate(B.intrinsic(
        Intrinsic::AddBins, M.voidType(),
        {Gang.handle(B), Whole.address(B), B.decay(B.variable(Bins)), Count}, Each.Copies)));
  }

  const Expr *receiveStatedLanes() {
    const SizeSource &Lanes = Version.Launch.Lanes;
    const Expr *Value = Lanes.Value;
    for (const Capture &Each : Region.Construct->Compute->Captures)
      if (Each.IsValue && Each.Source == Lanes.Input)
        Value = B.load(Each.Var);
    if (!Value)
      return nullptr;
    Arguments.Interface.Arguments.push_back(
        {.What = KernelInterface::Argument::Kind::Derived, .Value = B.cast(B.uint32(), Value)});
    return B.load(Arguments.Parameters.emplace_back(B.temporary("vector_length", B.uint32())));
  }

  /// A firstprivate array that the kernel only reads needs no copy for each gang.
  bool needsCopy(const PrivatePlan &Private) const {
    const Variable *Var = plainVariable(*Private.Item.Object);
    return Private.How != PrivatePlan::Kind::Copied || !Var || Var->Alignment != 0 ||
           Inside.Written.contains(Var) || Inside.WrittenThrough.contains(Var) ||
           Inside.WritesUnknown;
  }

  const Variable *addParameter(const VariablePlan &Each, const Variable *Parameter) {
    Arguments.Interface.Arguments.push_back({.Var = Each.Var});
    return Arguments.Parameters.emplace_back(Parameter);
  }

  const Variable *standIn(const Variable &Var, const llvm::Twine &Name, const Type *Ty,
                          bool IsExclusive = false) const {
    return M.create(
        Variable{.Name = Name.str(), .Ty = Ty, .Loc = Var.Loc, .IsExclusive = IsExclusive});
  }

  void receiveValue(const VariablePlan &Each) {
    const Variable &Var = *Each.Var;
    if (Version.Exclusive.contains(&Var) && Var.Ty->isPointer() &&
        !Inside.AddressTaken.contains(&Var)) {
      const Variable *Only =
          addParameter(Each, standIn(Var, Var.Name, Var.Ty, /*IsExclusive=*/true));
      return Names.bind({B.variable(&Var), B.variable(Only)});
    }
    const bool NeedsAddress =
        Inside.AddressTaken.contains(&Var) && (Var.Alignment || storesAddressOf(*Kernel.Body, Var));
    if (!Inside.Written.contains(&Var) && !NeedsAddress) {
      addParameter(Each, &Var);
      if (!Var.Ty->isPointer())
        Arguments.KnownToHost.insert(&Var);
      return;
    }
    const Variable *Initial = addParameter(Each, standIn(Var, Var.Name + "_initial", Var.Ty));
    Code.Body->Children.push_back(B.declare(&Var, B.load(Initial)));
  }

  void takeSnapshot(const VariablePlan &Each, const Expr *Address) {
    const Variable &Var = *Each.Var;
    const Expr *Value = B.load(B.dereference(Address));
    // Nothing in the kernel stores to it, so reading it calls for no barrier.
    Code.PerThread.insert(loadedVariable(*Address));
    if (Each.Standby) {
      const Variable *Standby = addParameter(Each, standIn(Var, Var.Name + "_value", Var.Ty));
      Arguments.Interface.Arguments.back().What = KernelInterface::Argument::Kind::Standby;
      Value = B.conditional(B.cast(M.boolType(), Address), Value, B.load(Standby));
    }
    Unused.push_back(Code.Body->Children.emplace_back(B.declare(&Var, Value)));
  }

  void receiveAddress(const VariablePlan &Each) {
    const Variable &Var = *Each.Var;
    const Type *Ty = M.pointerType(Var.Ty->isArray() ? Var.Ty->Element : Var.Ty);
    const Expr *Address =
        B.load(addParameter(Each, standIn(Var, Var.Name + (Each.IsSnapshot ? "_device" : ""), Ty,
                                          Version.Exclusive.contains(&Var))));
    if (Each.IsSnapshot)
      return takeSnapshot(Each, Address);
    Names.bind({B.variable(&Var),
                Var.Ty->isArray() ? arrayAt(B, Var.Ty, Address) : B.dereference(Address)});
  }

  void receive(const VariablePlan &Each) {
    const Variable &Var = *Each.Var;
    switch (Each.Mode) {
    case Passing::Local:
      if (!findItem(Region.Construct->Compute->Privates, Var))
        Unused.push_back(Code.Body->Children.emplace_back(B.declare(&Var)));
      return;
    case Passing::Value:
    case Passing::Pointer:
    case Passing::Computed:
      return receiveValue(Each);
    case Passing::Firstprivate:
      return Var.Ty->isPointer() ? receiveValue(Each) : receiveAddress(Each);
    case Passing::Mapped:
    case Passing::Carried:
      return receiveAddress(Each);
    case Passing::Result:
      Results[&Var] = addParameter(
          Each, standIn(Var, Var.Name + "_result", M.preludeType(PreludeType::Result)));
      return;
    }
  }

  /// Every variable of the region was provided for, but this kernel may need only some.
  void dropUnused() {
    auto FindUsed = [&] {
      llvm::DenseSet<const Variable *> Used;
      for (const Stmt *Part : {Code.Body, Ending})
        if (Part)
          forEachExpr(*Part, [&](const Expr &E) { Used.insert(E.Var); });
      return Used;
    };
    llvm::DenseSet<const Variable *> Used = FindUsed();
    llvm::erase_if(Code.Body->Children, [&](const Stmt *Child) {
      return llvm::is_contained(Unused, Child) && !Used.contains(Child->Var);
    });
    Used = FindUsed();
    for (size_t Position = Arguments.Parameters.size(); Position-- > 0;)
      if (!Used.contains(Arguments.Parameters[Position])) {
        Arguments.Parameters.erase(Arguments.Parameters.begin() + static_cast<ptrdiff_t>(Position));
        std::vector<KernelInterface::Argument> &Described = Arguments.Interface.Arguments;
        Described.erase(Described.begin() + static_cast<ptrdiff_t>(Position));
      }
  }

  Module &M;
  const RegionPlan &Region;
  const KernelPlan &Kernel;
  Builder B;
  Bindings Names;
  Uses Inside;
  GroupCode Code;
  KernelArguments Arguments;
  llvm::DenseMap<const Variable *, const Variable *> Results;
  std::vector<const Stmt *> Unused;
  Stmt *Ending = nullptr;
};

GroupCode partitionRoutine(Module &M, const RoutinePlan &Plan, const Uses &Inside,
                           std::vector<const Variable *> &Parameters) {
  const Function &Routine = *Plan.Function;
  Builder B(M, Routine.Loc);
  GroupCode Code;
  Code.Body = B.block();
  if (Routine.Parallelism == Level::Vector)
    Code.Outermost = {.Of = ThreadGroup::Kind::Given, .Handle = Parameters.front()};
  else if (Routine.Parallelism != Level::Seq)
    Code.Outermost = {ThreadGroup::Kind::Gang};
  // A parameter that the group may have to share needs a declaration to be moved.
  for (const Variable *&Parameter : Parameters)
    if (!Code.Outermost.isThread() &&
        (Inside.Written.contains(Parameter) || Inside.AddressTaken.contains(Parameter))) {
      const Variable *Initial = B.temporary(Parameter->Name + "_initial", Parameter->Ty);
      Code.Body->Children.push_back(B.declare(Parameter, B.load(Initial)));
      Parameter = Initial;
    }
  Bindings Names(M);
  Partitioner Loops(M, Plan.Loops, Plan.Parameters, nullptr, Names, Code);
  for (const Stmt *Child : Routine.Body->Children)
    Loops.lower(*Child, Code.Outermost, Code.Body->Children);
  return Code;
}

/// Whether Code, or a function that it calls, may store a pointer without assigning one.
bool copiesBytes(const Stmt &Code) {
  llvm::SetVector<const Stmt *> Bodies;
  Bodies.insert(&Code);
  for (size_t Next = 0; Next < Bodies.size(); ++Next)
    if (anyExpr(*Bodies[Next], [&](const Expr &E) {
          if (E.Callee && E.Callee->Body)
            Bodies.insert(E.Callee->Body);
          return E.Which == Intrinsic::Memcpy || E.Which == Intrinsic::Memmove;
        }))
      return true;
  return false;
}

void describeNeeds(UseAnalysis &Use, const Function &Kernel, KernelInterface &Interface) {
  Uses All = Use.of(*Kernel.Body);
  Interface.UsesSlots = All.UsesSlots || All.CallsUnseen;
  Interface.UsesHeap = All.UsesHeap || All.CallsUnseen ||
                       anyStmt(*Kernel.Body, [](const Stmt &S) { return S.Count != nullptr; });
  Interface.WorkersSynchronize = anyExpr(*Kernel.Body, [](const Expr &E) {
    return E.Kind == ExprKind::Call ? E.Callee->Parallelism != Level::Seq
                                    : E.Which == Intrinsic::WorkerGroup;
  });
  Interface.StoresPointers =
      All.CallsUnseen || (All.writesMemory() && (findFieldUses(*Kernel.Body).StoresPointers ||
                                                 copiesBytes(*Kernel.Body)));
  Interface.Prints = All.Prints || All.CallsUnseen;
  Interface.DeepStack = All.Recursive || All.CallsUnseen;
}

} // namespace

KernelInterfaces buildKernels(Module &M, const ModulePlan &Plan) {
  // Everything that is asked of the code as written comes first, since signatures then change.
  UseAnalysis Written(M);
  std::deque<KernelBuilder> Kernels;
  for (const RegionPlan &Usual : Plan.Regions)
    for (const RegionPlan *Region = &Usual; Region; Region = Region->Cautious)
      for (const KernelVersion *Kernel : kernelsOf(*Region))
        Kernels.emplace_back(M, Written, *Region, *Kernel);
  for (const FusionPlan &Fusion : Plan.Fusions)
    for (const KernelVersion *Kernel : kernelsOf(Fusion.Fused))
      Kernels.emplace_back(M, Written, Fusion.Fused, *Kernel);
  std::vector<Uses> RoutineUses;
  for (const RoutinePlan &Routine : Plan.Routines)
    RoutineUses.push_back(Written.of(*Routine.Function->Body));

  for (Function *Routine : M.Functions)
    if (Routine->Parallelism == Level::Vector)
      Routine->Parameters.insert(Routine->Parameters.begin(),
                                 Builder(M, Routine->Loc).temporary("group", groupType(M)));
  for (KernelBuilder &Kernel : Kernels)
    Kernel.partition();
  std::vector<GroupCode> Routines;
  for (auto [Routine, Inside] : llvm::zip_equal(Plan.Routines, RoutineUses)) {
    Routines.push_back(partitionRoutine(M, Routine, Inside, Routine.Function->Parameters));
    Routine.Function->Body = clone(M, *Routines.back().Body);
  }

  // The clones keep callees' summaries steady while the originals are edited.
  UseAnalysis Partitioned(M);
  std::vector<Function *> Built;
  KernelInterfaces Interfaces;
  for (KernelBuilder &Kernel : Kernels)
    Built.push_back(Kernel.finish(Partitioned, Interfaces[&Kernel.Version]));
  std::vector<std::vector<const Variable *>> Signatures;
  for (auto [Routine, Code] : llvm::zip_equal(Plan.Routines, Routines)) {
    std::vector<const Variable *> &Parameters =
        Signatures.emplace_back(Routine.Function->Parameters);
    if (!Code.Outermost.isThread()) {
      enterSingleMode(M, Partitioned, Parameters, Code);
      placeStorage(M, Partitioned, Code, nullptr);
    }
    dropUnsafeRestrict(M, Partitioned, *Code.Body, Parameters, Code.HasBarriers);
  }
  for (auto [Routine, Code, Parameters] : llvm::zip_equal(Plan.Routines, Routines, Signatures)) {
    Routine.Function->Body = Code.Body;
    Routine.Function->Parameters = Parameters;
  }

  UseAnalysis Final(M);
  for (const auto [Kernel, Code] : llvm::zip_equal(Kernels, Built))
    describeNeeds(Final, *Code, Interfaces[&Kernel.Version]);
  for (const auto [Kernel, Code] : llvm::zip_equal(Kernels, Built))
    if (Kernel.Version.Parameters.isJammed() || Kernel.Version.Parameters.hasRecurrences())
      reroll(M, *Code->Body);
  // Emit asks the same of the final code, and the two answers must agree.
  for (const auto [Kernel, Code] : llvm::zip_equal(Kernels, Built))
    Interfaces[&Kernel.Version].AwaitsPrevious = awaitsPreviousKernel(*Code);

  llvm::append_range(M.Functions, Built);
  for (Site &Each : M.Sites)
    for (Construct &Instance : Each.Instances)
      if (Instance.Compute)
        Instance.Compute->Body = Builder(M, Instance.Loc).block();
  return Interfaces;
}

} // namespace gangway
