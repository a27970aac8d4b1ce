#include "Launcher/ComputeLauncher.h"

#include "Analysis/Memory/Sections.h"
#include "IR/Effects.h"
#include "IR/Printer.h"
#include "IR/Walk.h"
#include "Launcher/HostExpr.h"
#include "Launcher/Launchers.h"
#include "Launcher/LoneVariables.h"
#include "Launcher/ModuleText.h"
#include "Launcher/Operands.h"
#include "Launcher/PartText.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace gangway {

using namespace ir;
using Argument = KernelInterface::Argument;
using Owner = KernelInterface::Owner;

namespace {

llvm::StringRef spelling(Owner Each) {
  return Each == Owner::Gang     ? "GANGWAY_EACH_GANG"
         : Each == Owner::Worker ? "GANGWAY_EACH_WORKER"
                                 : "GANGWAY_EACH_THREAD";
}

Owner ownerOf(Split Spread) {
  return Spread == Split::None      ? Owner::Gang
         : Spread == Split::Workers ? Owner::Worker
                                    : Owner::Thread;
}

std::string itemField(unsigned Number, llvm::StringRef Field) {
  return llvm::formatv("gangway_items[{0}].{1}", Number, Field);
}

std::vector<std::string> membersOf(const ItemPlan &Item) {
  llvm::DenseSet<uint64_t> Related;
  for (const auto [Offset, Leader] : llvm::zip(Item.PointerMembers, Item.Leaders))
    if (Offset != Leader)
      Related.insert_range(llvm::ArrayRef{Offset, Leader});
  const char *Lone = Item.MembersGoForwards ? "FORWARDS" : "ANY_WAY";
  std::vector<std::string> Rows;
  for (const auto [Number, Offset] : llvm::enumerate(Item.PointerMembers))
    Rows.push_back(
        Related.contains(Offset)
            ? llvm::formatv("{{{0}, GANGWAY_MEMBER_RELATED, {1}}", Offset, Item.Leaders[Number])
                  .str()
            : llvm::formatv("{{{0}, GANGWAY_MEMBER_{1}, 0}", Offset, Lone).str());
  return Rows;
}

std::string cautiousName(const LauncherFrame &Frame) { return Frame.Name + "_cautious"; }

std::string withheldName(const LauncherFrame &Frame) { return Frame.Name + "_launch"; }

class LauncherPrinter {
public:
  LauncherPrinter(const RegionPlan &Region, const KernelInterfaces &Built,
                  llvm::raw_ostream &Stream)
      : Plan(Region), Interfaces(Built), Source(*Region.Construct), Out(Stream) {}

  /// Handed has the words for the launcher that runWithheld has printed, if the region has one.
  void run(const Module &M, const LauncherFrame &Frame, llvm::ArrayRef<std::string> Handed = {}) {
    const std::string Bounds = Frame.Name + "_bounds";
    printPartBounds(M, Plan, Bounds, Out);
    Out << "static int " << Frame.Name << "(const gangway_word *gangway_in) {\n";
    line("gangway_region gangway_compute;");
    Scope.addCaptures(*Source.Compute);
    const std::string Queues = printSite(Source, Out, describePointers());
    printSectionOperands(Plan, Queues, Scope, Out);
    std::vector<ItemText> Items;
    for (auto [Number, Item] : llvm::enumerate(Plan.Items)) {
      Items.push_back(Item.Clause ? describeItem(Source, *Item.Clause, Number, Out)
                                  : describe(Item, Number));
      Items.back().Family = Item.Family;
      if (Item.Escapes)
        Items.back().Modifiers.emplace_back("GANGWAY_ESCAPES");
    }
    std::string Arguments = printDirectiveArguments(Items, Queues, Out);
    if (Plan.Cautious)
      printLoneTest(Plan, Scope, cautiousName(Frame), Out);
    if (!Frame.Offer.empty()) {
      line("if (!gangway_fusible_begin(&gangway_compute, " + Arguments + "))");
    } else if (Plan.Parts.Table.empty()) {
      line("if (!gangway_region_begin(&gangway_compute, " + Arguments + "))");
    } else {
      printReach(M, Plan, Bounds, Out);
      line("if (!gangway_region_begin_reaching(&gangway_compute, " + Arguments +
           ", &gangway_reached))");
    }
    line("  return 0;");
    Out << Frame.BeforeKernels;
    printConditionOperands(Plan, Scope, Out);
    declareValues();
    if (Frame.Offer.empty()) {
      printSteps(Plan.Steps);
      Out << Frame.AfterKernels;
      line("gangway_region_end(&gangway_compute);");
    } else {
      printOffer(Frame, Handed);
    }
    line("return 1;");
    Out << "}\n";
  }

  /// For a member of a fusion: prints the function that launches its own kernels. That may run when
  /// the program's variables have changed, so this returns the words that it needs from them.
  std::vector<std::string> runWithheld(llvm::StringRef Name) {
    Scope.addCaptures(*Source.Compute);
    declareValues();
    Eager = std::exchange(Scope, HostScope());
    Out << "static void " << Name << "(const gangway_region *gangway_given,\n"
        << "    const gangway_passed *gangway_now, const gangway_word *gangway_words) {\n";
    line("gangway_region gangway_compute = *gangway_given;");
    line(llvm::formatv("gangway_item gangway_items[{0}];", Plan.Items.size() + 1));
    for (const auto [Slot, Each] : llvm::enumerate(passedVariables(Plan))) {
      const std::string Own = llvm::formatv("gangway_now[{0}].", Slot);
      if (Each->Mode == Passing::Value) {
        Scope.Addresses[Each->Var] = "(gangway_word)&" + Own + "bits";
        continue;
      }
      line(itemField(*Each->Item, "device") + " = (void *)" + Own + "bits;");
      for (const char *Field : {"present_begin", "present_bytes"})
        line(itemField(*Each->Item, Field) + " = " + Own + Field + ";");
      const std::string Address = Eager->Addresses.lookup(Each->Var);
      if (Each->Var->Ty->isPointer())
        Scope.Values[Each->Var] = word(Each->Source->IsValue ? Eager->Values.lookup(Each->Var)
                                                             : "*(gangway_word *)" + Address);
      else
        Scope.Addresses[Each->Var] = word(Address);
    }
    line("(void)gangway_now, (void)gangway_words, (void)gangway_items;");
    printSteps(Plan.Steps);
    Out << "}\n\n";
    return Words.takeVector();
  }

  /// For a fused region, whose one step is its guard.
  void runGuarded() {
    const Step &Guarded = Plan.Steps.front();
    Scope.addCaptures(*Source.Compute);
    declareValues();
    if (!Guarded.Guard.empty()) {
      declareRanges({&Guarded.Guard});
      line("if (!" + testOf(Guarded.Guard) + ")");
      line("  return 0;");
    }
    Holding = Guarded.Guard;
    printSteps(Guarded.Body);
  }

private:
  void line(const llvm::Twine &Text) { Out.indent(2 * Depth) << Text << "\n"; }

  void open(const llvm::Twine &Text) {
    line(Text + "{");
    ++Depth;
  }

  void close() {
    --Depth;
    line("}");
  }

  std::string localFor(const Variable *Var) const {
    return "gangway_value" + std::to_string(Plan.Variables.find(Var) - Plan.Variables.begin());
  }

  static std::string bufferFor(unsigned Item) { return "gangway_copy" + std::to_string(Item); }

  /// Text is a word that only the region's own launcher can work out.
  std::string word(const std::string &Text) const {
    if (!Eager)
      return Text;
    Words.insert(Text);
    return llvm::formatv("gangway_words[{0}]", llvm::find(Words, Text) - Words.begin());
  }

  std::string sizeOf(const Variable &Var) const {
    const Capture *From = Plan.Variables.lookup(&Var).Source;
    return From && From->Bytes ? word(inputWord(*From->Bytes)) : std::to_string(Var.Ty->Size);
  }

  ItemText describe(const ItemPlan &Item, unsigned Number) {
    const Type &Ty = *Item.Object->Ty;
    ItemText Text{.Name = Item.Text, .Members = membersOf(Item)};
    bool IsPointer = Item.What == ItemPlan::Kind::Pointer;
    std::string Address = Scope.address(*Item.Object);
    Text.Base =
        (Ty.isPointer() && (IsPointer || Item.Length) ? "*(void **)" : "(void *)") + Address;
    if (Item.Holder)
      Text.Pointer = Scope.address(*Item.Holder);
    if (Item.Length) {
      std::string Length = "(gangway_word)gangway_positive(" + Scope.value(*Item.Length) + ")";
      Text.Bounds.push_back(
          {"(gangway_word)" + Scope.value(*Item.Lower), Length, std::to_string(strideOf(Ty))});
    } else if (!IsPointer) {
      Text.Bytes = Item.Object->Var ? sizeOf(*Item.Object->Var) : std::to_string(Ty.Size);
    }
    Text.HasLayout = Item.RecordBytes || !Text.Members.empty();
    if (const auto &Used = Item.RecordBytes) {
      Text.UsedOffset = Used->Begin;
      Text.UsedBytes = Used->End - Used->Begin;
    }

    switch (Item.What) {
    case ItemPlan::Kind::Value:
      line("__attribute__((__aligned__(16))) char " + bufferFor(Number) + "[" +
           llvm::Twine(std::max<uint64_t>(Ty.Size, 1)) + "];");
      Text.Action = "GANGWAY_VALUE";
      Text.Device = bufferFor(Number);
      break;
    case ItemPlan::Kind::Firstprivate:
      Text.Action = "GANGWAY_FIRSTPRIVATE";
      break;
    default:
      Text.Action = "GANGWAY_" + ir::spelling(Item.Action).upper();
      Text.Modifiers.emplace_back("GANGWAY_IMPLICIT");
    }
    llvm::append_range(Text.Modifiers,
                       namesOfSetFlags({{IsPointer, "GANGWAY_POINTER"},
                                        {Item.IsResult, "GANGWAY_RESULT"},
                                        {Item.PrefersDevice, "GANGWAY_PREFER_DEVICE"},
                                        {Item.RecordBytes.has_value(), "GANGWAY_RECORD"},
                                        {Item.IsWritten, "GANGWAY_WRITTEN"},
                                        {Item.IsNarrowed, "GANGWAY_NARROWED"},
                                        {Item.IsBesidePointers, "GANGWAY_BESIDE_POINTERS"},
                                        {Item.GoesForwards, "GANGWAY_FORWARDS"},
                                        {Item.PointsIntoItself, "GANGWAY_POINTS_INTO_ITSELF"},
                                        {Item.IsFollowed, "GANGWAY_FOLLOWED"},
                                        {Item.MovesPointers, "GANGWAY_MOVES_POINTERS"},
                                        {Item.IsBesideGlobals, "GANGWAY_BESIDE_GLOBALS"}}));
    if (Item.IsInferred)
      Text.Modifiers.push_back(precisionOf(Item));
    Text.WriteUnit = Item.WriteUnit;
    return Text;
  }

  std::string precisionOf(const ItemPlan &Item) const {
    std::string Usual = Item.IsExact ? "0" : "GANGWAY_LOOSE";
    if (!Plan.SectionOperands.empty())
      Usual = Item.IsExact ? "gangway_precision" : "(GANGWAY_LOOSE | gangway_precision)";
    return Item.Holds
               ? "(" + Scope.value(*Item.Holds) + " ? " + Usual + " + 0U : GANGWAY_UNBOUNDED)"
               : Usual;
  }

  /// Returns the site's field of that name.
  std::string describePointers() {
    std::vector<std::string> Relations;
    for (auto [Number, Item] : llvm::enumerate(Plan.Items))
      if (Item.Marks)
        Relations.push_back(llvm::formatv("{{GANGWAY_MARKS, {0}, {1}}", Number, *Item.Marks));
    for (const auto &[One, Other] : Plan.Subtracted)
      Relations.push_back(llvm::formatv("{{GANGWAY_SUBTRACTED, {0}, {1}}", One, Other));
    if (Relations.empty() && Plan.LoadedPointers.empty())
      return "0";
    if (!Relations.empty())
      line("static const gangway_relation gangway_relations[] = {" + llvm::join(Relations, ", ") +
           "};");
    line(llvm::formatv("static const gangway_pointers gangway_its_pointers = {{{0}, {1}, {2}};",
                       Plan.LoadedPointers.empty()
                           ? "0"
                           : quoteForC("'" + llvm::join(Plan.LoadedPointers, "', '") + "'"),
                       Relations.size(), Relations.empty() ? "0" : "gangway_relations"));
    return "&gangway_its_pointers";
  }

  /// From here on, the launcher sees each variable as the kernels will.
  void declareValues() {
    for (const auto &[Var, Each] : Plan.Variables)
      if (Each.Mode == Passing::Value && Each.Item && !Var->Ty->isRecord())
        Scope.Addresses[Var] = "(gangway_word)" + bufferFor(*Each.Item);
    for (const auto &[Var, Each] : Plan.Variables) {
      std::string Name = localFor(Var);
      if (Each.Mode == Passing::Computed) {
        line(hostType(*Var->Ty) + " " + Name + " = 0; /* " + Var->Name + " */");
        Scope.Values[Var] = Name;
      } else if (Each.Mode == Passing::Carried) {
        line(llvm::formatv("void *{0} = {1}; /* {2} */", Name,
                           Each.OnDemand ? "0" : allocation(Var), Var->Name));
      } else if (Each.Standby) {
        line("void *" + Name + " = " + itemField(*Each.Item, "present_bytes") + " ? " +
             itemField(*Each.Item, "device") + " : 0; /* " + Var->Name + " */");
      } else if (Each.Mode == Passing::Result) {
        line(llvm::formatv("gangway_result {0} = gangway_region_result(&gangway_compute, {1});",
                           Name, *Each.Item));
      }
    }
  }

  std::string estimate(const Expr *Value) const {
    if (!Value)
      return "0";
    const bool ReadsMemory =
        anyExpr(*Value, [](const Expr &E) { return E.isLValue() && isInMemory(E); });
    HostScope Wary = Eager && ReadsMemory ? *Eager : Scope;
    Wary.IsWary = true;
    return Eager && ReadsMemory ? "(gangway_size)" + word("(gangway_word)" + Wary.value(*Value))
                                : Wary.value(*Value);
  }

  std::string sizeText(const SizeSource &Size) const {
    return Size.Input ? word(inputWord(*Size.Input)) : "(gangway_word)" + estimate(Size.Value);
  }

  void printOffer(const LauncherFrame &Frame, llvm::ArrayRef<std::string> Handed) {
    const std::vector<const VariablePlan *> Passed = passedVariables(Plan);
    open("");
    line("const gangway_passed gangway_variables[] = {");
    for (const VariablePlan *Each : Passed) {
      const bool IsAddress = Each->Mode != Passing::Value;
      const auto [Address, Size] = argumentFor({.Var = Each->Var});
      line(llvm::formatv("    {{gangway_bits({0}, {1}), {2}, {3}, 0},", Address, Size,
                         IsAddress ? itemField(*Each->Item, "present_begin") : "0",
                         IsAddress ? itemField(*Each->Item, "present_bytes") : "0"));
    }
    line("    {0, 0, 0, 0}};");
    line("const gangway_word gangway_words[] = {");
    for (const std::string &Each : Handed)
      line("    " + Each + ",");
    line("    0};");
    line(llvm::formatv("static const gangway_fusible gangway_own = {{{0}, {1}, {2}, {3}};",
                       Frame.Offer, Passed.size(), Handed.size(), withheldName(Frame)));
    line("gangway_fusible_end(&gangway_compute, &gangway_own, gangway_variables, gangway_words);");
    close();
  }

  // Steps.

  void printSteps(llvm::ArrayRef<Step> Steps) {
    for (const Step &Each : Steps) {
      if (Each.What == Step::Kind::Launch)
        printVariants(Each.Variants);
      else if (Each.Shape)
        printCountedLoop(Each);
      else
        printTestedStep(Each);
    }
  }

  void printCountedLoop(const Step &Loop) {
    const LoopShape &Shape = *Loop.Shape;
    std::string Trip = "gangway_trip" + std::to_string(Depth);
    open("");
    line("gangway_size " + Trip + ";");
    open(llvm::formatv("for ({0} = 0; {0} < {1}; ++{0}) ", Trip, Scope.value(*Shape.TripCount)));
    line(llvm::formatv("{0} = ({1})((gangway_size){2} + {3} * (gangway_size){4});",
                       localFor(Shape.Counter), hostType(*Shape.Counter->Ty),
                       Scope.value(*Shape.First), Trip, Scope.value(*Shape.Step)));
    printSteps(Loop.Body);
    close();
    close();
  }

  void printTestedStep(const Step &Control) {
    bool IsLoop = Control.What == Step::Kind::Loop;
    open(IsLoop ? "for (;;) " : "");
    declareRanges({&Control.Guard});
    std::string Holds = "gangway_holds" + std::to_string(Depth);
    line("unsigned char " + Holds + " = " +
         (Control.Condition       ? Scope.value(*Control.Condition)
          : Control.Guard.empty() ? "0"
                                  : testOf(Control.Guard)) +
         ";");
    printSteps(Control.Test);
    if (Control.Flag)
      line("gangway_region_read(&gangway_compute, &" + Holds + ", " + localFor(Control.Flag) +
           ", 1);");
    open("if (" + Holds + ") ");
    const LaunchConditions Outside = Holding;
    Holding.add(Control.Guard);
    printSteps(Control.Body);
    Holding = Outside;
    close();
    open("else ");
    printSteps(Control.Else);
    if (IsLoop)
      line("break;");
    close();
    close();
  }

  // Launches.

  std::string deviceAddress(const Variable *Var) const {
    std::optional<unsigned> Item = Plan.Variables.lookup(Var).Item;
    return Item ? itemField(*Item, "device") : "*(void **)" + Scope.Addresses.lookup(Var);
  }

  std::string hostRangeOf(const Variable *Var) const {
    const Capture &From = *Plan.Variables.lookup(Var).Source;
    return "gangway_range_of((void *)" + word(inputWord(From.Source)) + ", 0, " + sizeOf(*Var) +
           ")";
  }

  std::string rangeOf(const Variable *Var) const {
    const VariablePlan &Each = Plan.Variables.find(Var)->second;
    InferredSection Section = Plan.Reaches.lookup(Var);
    std::string Base = deviceAddress(Var);
    if (!Var->Ty->isPointer() && Var->Ty->Size == 0 && Each.Item && !Each.Source->Bytes)
      return "gangway_block_of(&gangway_items[" + std::to_string(*Each.Item) + "])";
    if (!Var->Ty->isPointer())
      return Each.Mode == Passing::Mapped
                 ? "gangway_range_of(" + Base + ", 0, " + sizeOf(*Var) + ")"
                 : hostRangeOf(Var);

    if (Each.Mode == Passing::Mapped)
      return "gangway_block_of(0)";
    const std::string Block =
        "gangway_block_of(" +
        (Each.Item ? "&gangway_items[" + std::to_string(*Each.Item) + "])" : "0)");
    return Section.Length ? Scope.rangeOf(Base, Section, strideOf(*Var->Ty), Block) : Block;
  }

  std::string isInBounds(const Variable &Array) const {
    const InferredSection Section = Plan.Reaches.lookup(&Array);
    const VariablePlan Own = Plan.Variables.lookup(&Array);
    if (!Section.Length || !Own.Item || (Array.Ty->isPointer() && Own.Mode != Passing::Pointer))
      return "0";
    const std::string Range =
        Scope.rangeOf(deviceAddress(&Array), Section, strideOf(*Array.Ty), "gangway_block_of(0)");
    return llvm::formatv("({0} && gangway_holds(gangway_block_of(&gangway_items[{1}]), {2}))",
                         itemField(*Own.Item, "present_bytes"), *Own.Item, Range);
  }

  /// Two records may be one on the host although the kernel gets a copy of each.
  std::pair<std::string, std::string> rangesOf(const VariablePair &Pair) const {
    const auto Range = Pair.first->Ty->isRecord() && Pair.second->Ty->isRecord()
                           ? &LauncherPrinter::hostRangeOf
                           : &LauncherPrinter::rangeOf;
    return {(this->*Range)(Pair.first), (this->*Range)(Pair.second)};
  }

  /// Works out once each range that the tests compare, and lists the pairs that each test compares.
  void declareRanges(llvm::ArrayRef<const LaunchConditions *> Tests) {
    llvm::MapVector<std::string, size_t, std::map<std::string, unsigned>> Ranges;
    const auto NumberOf = [&](const std::string &Range) {
      return std::to_string(Ranges.try_emplace(Range, Ranges.size()).first->second);
    };
    const std::string Table = "gangway_ranges" + std::to_string(Depth);
    for (const auto [Number, Test] : llvm::enumerate(Tests)) {
      std::vector<std::string> Pairs;
      for (const VariablePair &Pair : Test->MustNotOverlap)
        if (!Holding.imply({{Pair}})) {
          const auto [First, Second] = rangesOf(Pair);
          Pairs.push_back(NumberOf(First));
          Pairs.push_back(NumberOf(Second));
        }
      OverlapTests.erase(Test);
      if (Pairs.empty())
        continue;
      const std::string Name = llvm::formatv("gangway_pairs{0}_{1}", Depth, Number);
      line("static const unsigned short " + Name + "[] = {" + llvm::join(Pairs, ", ") + "};");
      OverlapTests[Test] =
          llvm::formatv("gangway_are_all_apart({0}, {1}, {2})", Table, Name, Pairs.size() / 2);
    }
    if (Ranges.empty())
      return;
    line("const gangway_range " + Table + "[] = {");
    for (const auto &[Range, Number] : Ranges)
      line("    " + Range + (Number + 1 == Ranges.size() ? "};" : ","));
  }

  /// Conditions must have been through declareRanges.
  std::string testOf(const LaunchConditions &Conditions) const {
    llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Tests;
    if (const auto Found = OverlapTests.find(&Conditions); Found != OverlapTests.end())
      Tests.insert(Found->second);
    for (const Expr *Assumption : Conditions.Assumptions)
      Tests.insert(Scope.value(*Assumption));
    for (const Variable *Array : Conditions.InBounds)
      Tests.insert(isInBounds(*Array));
    for (const Function *Routine : Conditions.Pure)
      Tests.insert("&" + purityMarkerOf(*Routine) + " != 0");
    for (const Variable *Flag : Conditions.Flags)
      Tests.insert(Scope.isFlag(*Flag));
    for (const Variable *Array : Conditions.Aligned)
      Tests.insert("(gangway_size)" + deviceAddress(Array) + " % 16 == 0");
    return Tests.empty() ? "1"
                         : "(" + llvm::join(Tests, " &&\n" + std::string(2 * Depth + 6, ' ')) + ")";
  }

  std::string allocation(const Variable *Var) const {
    return llvm::formatv("gangway_region_scratch(&gangway_compute, {0})",
                         std::max<uint64_t>(Var->Ty->Size, 1));
  }

  void printVariants(llvm::ArrayRef<Variant> Variants) {
    open("");
    declareRanges(
        llvm::map_to_vector(Variants, [](const Variant &Each) { return &Each.Conditions; }));
    for (const Variant &Each : Variants) {
      std::vector<std::string> Tests;
      if (Each.Pays)
        Tests.push_back(estimate(Each.Pays));
      if (!Holding.imply(Each.Conditions))
        Tests.push_back(testOf(Each.Conditions));
      open(std::string(&Each == Variants.begin() ? "" : "else ") +
           (Tests.empty() ? "" : "if (" + llvm::join(Tests, " && ") + ") "));
      // A loop of the launcher's may come here again.
      for (const Variable *Var : Each.Scratch)
        line(llvm::formatv("{0} = {0} ? {0} : {1};", localFor(Var), allocation(Var)));
      for (const KernelVersion &Kernel : Each.Kernels) {
        open("");
        printLaunch(Kernel);
        close();
      }
      close();
    }
    close();
  }

  std::string scratchBytes(const Argument &Scratch) const {
    return "gangway_positive(" + Scope.value(*Scratch.Bytes) + ")";
  }

  void printShape(const KernelVersion &Kernel) {
    const LaunchPlan &Launch = Kernel.Launch;
    const KernelInterface &Interface = Interfaces.at(&Kernel);
    std::vector<std::string> Work, Gangs(3, "0"), Scratch(3, "0");
    for (const LaunchPlan::Work &Each : Launch.Loops)
      Work.push_back(llvm::formatv("{{{0}, {1}, {2}, {3}}", estimate(Each.Trips),
                                   estimate(Each.JammedTrips), spelling(ownerOf(Each.Spread)),
                                   Each.Dimension - 1));
    if (!Work.empty())
      line("const gangway_work gangway_loops[] = {" + llvm::join(Work, ", ") + "};");
    for (auto [Text, Size] : llvm::zip(Gangs, Launch.Gangs))
      Text = sizeText(Size);
    for (const Argument &Each : Interface.Arguments)
      if (Each.What == Argument::Kind::Scratch)
        Scratch[static_cast<unsigned>(Each.Each)] += " + " + scratchBytes(Each);

    static constexpr const char *Forms[] = {"SINGLE", "FLAT", "ROWS"};
    line("const gangway_wish gangway_plan = {");
    line(llvm::formatv(
        "    GANGWAY_BLOCK_{0}, {1}, {2}, {3}, {4},", Forms[static_cast<unsigned>(Launch.Form)],
        flagsText({{Launch.OneWave || Interface.UsesHeap, "GANGWAY_ONE_WAVE"},
                   {Interface.WorkersSynchronize, "GANGWAY_WORKERS_SYNC"},
                   {Launch.SizesAreHints, "GANGWAY_SIZES_ARE_HINTS"},
                   {Launch.HasLongIterations, "GANGWAY_LONG_ITERATIONS"},
                   {Launch.SharesRows && !Interface.UsesHeap, "GANGWAY_SHARES_ROWS"}}),
        Launch.Threads, mostThreads(Launch), Interface.MaxWorkers));
    line(llvm::formatv("    {0}, {1}, {{{2}}, {3},", sizeText(Launch.Lanes),
                       sizeText(Launch.Workers), llvm::join(Gangs, ", "),
                       estimate(Launch.LaneTrips)));
    line(llvm::formatv("    {{{0}}, {1}, {2}};", llvm::join(Scratch, ", "), Work.size(),
                       Work.empty() ? "0" : "gangway_loops"));
    // The shape is made in place, since a copy of what was just stored piecemeal stalls the CPU.
    line("gangway_launch_record gangway_record = {");
    line(
        "    &gangway_code, gangway_choose_shape(&gangway_compute, &gangway_code, &gangway_plan),");
    line("    0, 0, 0, 0};");
  }

  /// The address and the size of a variable's argument.
  std::pair<std::string, std::string> argumentFor(const Argument &Wanted) {
    const Variable *Var = Wanted.Var;
    const VariablePlan &Each = Plan.Variables.find(Var)->second;
    std::string Size = std::to_string(std::max<uint64_t>(Var->Ty->Size, 1)), Local = localFor(Var);
    if (Wanted.What == Argument::Kind::Standby)
      return {bufferFor(*Each.Standby), Size};
    if (Each.Standby)
      return {"&" + Local, "sizeof " + Local};
    switch (Each.Mode) {
    case Passing::Value:
      if (Eager)
        return {"(void *)" + Scope.Addresses.lookup(Var), Size};
      if (Each.Item)
        return {bufferFor(*Each.Item), Size};
      return {(Each.Source->IsValue ? "(void *)&" : "(void *)") + inputWord(Each.Source->Source),
              Size};
    case Passing::Computed:
      if (Each.Definition)
        line(Local + " = " + Scope.value(*Each.Definition) + ";");
      [[fallthrough]];
    case Passing::Carried:
    case Passing::Result:
      return {"&" + Local, "sizeof " + Local};
    default:
      return {"&" + itemField(*Each.Item, "device"), "sizeof(void *)"};
    }
  }

  void printLaunch(const KernelVersion &Kernel) {
    const KernelInterface &Interface = Interfaces.at(&Kernel);
    line("static const gangway_kernel gangway_code = {" + quoteForC(Kernel.Name) + ", " +
         flagsText({{Interface.AwaitsPrevious, "GANGWAY_KERNEL_AWAITS_PREVIOUS"},
                    {Interface.UsesSlots, "GANGWAY_KERNEL_USES_SLOTS"},
                    {Interface.UsesHeap, "GANGWAY_KERNEL_USES_HEAP"},
                    {Interface.StoresPointers, "GANGWAY_KERNEL_STORES_POINTERS"},
                    {Interface.Prints, "GANGWAY_KERNEL_PRINTS"},
                    {Interface.DeepStack, "GANGWAY_KERNEL_DEEP_STACK"}}) +
         "};");
    std::vector<std::string> Addresses, Sizes;
    for (auto [Number, Each] : llvm::enumerate(Interface.Arguments)) {
      std::string Name = "gangway_argument" + std::to_string(Number);
      auto [Address, Size] = Each.Var ? argumentFor(Each) : std::pair("&" + Name, "sizeof " + Name);
      Addresses.push_back(Address);
      Sizes.push_back(Size);
    }
    printShape(Kernel);
    for (auto [Number, Each] : llvm::enumerate(Interface.Arguments)) {
      if (Each.What == Argument::Kind::Scratch)
        line(llvm::formatv("void *gangway_argument{0} = gangway_scratch_for(&gangway_compute, "
                           "&gangway_record.shape, {1}, {2});",
                           Number, spelling(Each.Each), scratchBytes(Each)));
      if (Each.What == Argument::Kind::Derived)
        line(llvm::formatv("{0} gangway_argument{1} = {2};", hostType(*Each.Value->Ty), Number,
                           Scope.value(*Each.Value)));
      if (Each.What == Argument::Kind::Finish) {
        line(llvm::formatv(
            "gangway_finish gangway_argument{0} = gangway_region_finish(&gangway_compute);",
            Number));
        line(llvm::formatv("gangway_record.finish = &gangway_argument{0};", Number));
      }
    }
    if (!Addresses.empty()) {
      line("void *gangway_arguments[] = {" + llvm::join(Addresses, ", ") + "};");
      line("static const unsigned gangway_sizes[] = {" + llvm::join(Sizes, ", ") + "};");
      line("gangway_record.arguments = gangway_arguments;");
      line("gangway_record.sizes = gangway_sizes;");
      line("gangway_record.argument_count = " + llvm::Twine(Addresses.size()) + ";");
    }
    line("gangway_launch(&gangway_compute, &gangway_record);");
  }

  const RegionPlan &Plan;
  const KernelInterfaces &Interfaces;
  const Construct &Source;
  llvm::raw_ostream &Out;
  HostScope Scope;
  /// In the launcher of a withheld region: the scope of the region's own launcher, and what that
  /// must hand over.
  std::optional<HostScope> Eager;
  mutable llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Words;
  unsigned Depth = 1;
  LaunchConditions Holding; ///< What the branches around the current step have tested.
  llvm::DenseMap<const LaunchConditions *, std::string> OverlapTests;
};

} // namespace

void printGuardedSteps(const RegionPlan &Region, const KernelInterfaces &Interfaces,
                       llvm::raw_ostream &Out) {
  LauncherPrinter(Region, Interfaces, Out).runGuarded();
}

void printComputeLauncher(const Module &M, const RegionPlan &Region,
                          const KernelInterfaces &Interfaces, const LauncherFrame &Frame,
                          llvm::raw_ostream &Out) {
  if (Region.Cautious) {
    LauncherFrame Second = Frame;
    Second.Name = cautiousName(Frame);
    Second.Offer.clear();
    LauncherPrinter(*Region.Cautious, Interfaces, Out).run(M, Second);
    Out << '\n';
  }
  std::vector<std::string> Handed;
  if (!Frame.Offer.empty())
    Handed = LauncherPrinter(Region, Interfaces, Out).runWithheld(withheldName(Frame));
  LauncherPrinter(Region, Interfaces, Out).run(M, Frame, Handed);
}

} // namespace gangway
