#include "Launcher/Compute/ComputeLauncher.h"

#include "Launcher/Compute/ImplicitItems.h"
#include "Launcher/Compute/KernelLaunch.h"
#include "Launcher/Compute/LaunchTests.h"
#include "Launcher/Compute/LoneVariables.h"
#include "Launcher/Compute/Operands.h"
#include "Launcher/Launchers.h"
#include "Launcher/PartText.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace gangway {

using namespace ir;

namespace {

std::string cautiousName(const LauncherFrame &Frame) { return Frame.Name + "_cautious"; }

std::string withheldName(const LauncherFrame &Frame) { return Frame.Name + "_launch"; }

class LauncherPrinter : LauncherWriter {
public:
  LauncherPrinter(const RegionPlan &Region, const KernelInterfaces &Built,
                  llvm::raw_ostream &Stream)
      : LauncherWriter{Region, Stream}, Interfaces(Built), Source(*Region.Construct) {}

  /// Handed has the words for the launcher that runWithheld has printed, if the region has one.
  void run(const Module &M, const LauncherFrame &Frame, llvm::ArrayRef<std::string> Handed = {}) {
    const std::string Bounds = Frame.Name + "_bounds";
    printPartBounds(M, Plan, Bounds, Out);
    Out << "static int " << Frame.Name << "(const gangway_word *gangway_in) {\n";
    line("gangway_region gangway_compute;");
    Scope.addCaptures(*Source.Compute);
    const std::string Queues = printSite(Source, Out, describePointers(*this));
    printSectionOperands(Plan, Queues, Scope, Out);
    std::vector<ItemText> Items;
    for (auto [Number, Item] : llvm::enumerate(Plan.Items)) {
      Items.push_back(Item.Clause ? describeItem(Source, *Item.Clause, Number, Out)
                                  : describeImplicitItem(*this, Item, Number));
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
      Checks.declareRanges({&Guarded.Guard});
      line("if (!" + Checks.testOf(Guarded.Guard) + ")");
      line("  return 0;");
    }
    Checks.Holding = Guarded.Guard;
    printSteps(Guarded.Body);
  }

private:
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

  void printOffer(const LauncherFrame &Frame, llvm::ArrayRef<std::string> Handed) {
    const std::vector<const VariablePlan *> Passed = passedVariables(Plan);
    open("");
    line("const gangway_passed gangway_variables[] = {");
    for (const VariablePlan *Each : Passed) {
      const bool IsAddress = Each->Mode != Passing::Value;
      const auto [Address, Size] = argumentFor(*this, {.Var = Each->Var});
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
    Checks.declareRanges({&Control.Guard});
    std::string Holds = "gangway_holds" + std::to_string(Depth);
    line("unsigned char " + Holds + " = " +
         (Control.Condition       ? Scope.value(*Control.Condition)
          : Control.Guard.empty() ? "0"
                                  : Checks.testOf(Control.Guard)) +
         ";");
    printSteps(Control.Test);
    if (Control.Flag)
      line("gangway_region_read(&gangway_compute, &" + Holds + ", " + localFor(Control.Flag) +
           ", 1);");
    open("if (" + Holds + ") ");
    const LaunchConditions Outside = Checks.Holding;
    Checks.Holding.add(Control.Guard);
    printSteps(Control.Body);
    Checks.Holding = Outside;
    close();
    open("else ");
    printSteps(Control.Else);
    if (IsLoop)
      line("break;");
    close();
    close();
  }

  std::string allocation(const Variable *Var) const {
    return llvm::formatv("gangway_region_scratch(&gangway_compute, {0})",
                         std::max<uint64_t>(Var->Ty->Size, 1));
  }

  void printVariants(llvm::ArrayRef<Variant> Variants) {
    open("");
    Checks.declareRanges(
        llvm::map_to_vector(Variants, [](const Variant &Each) { return &Each.Conditions; }));
    for (const Variant &Each : Variants) {
      std::vector<std::string> Tests;
      if (Each.Pays)
        Tests.push_back(estimate(Each.Pays));
      if (!Checks.Holding.imply(Each.Conditions))
        Tests.push_back(Checks.testOf(Each.Conditions));
      open(std::string(&Each == Variants.begin() ? "" : "else ") +
           (Tests.empty() ? "" : "if (" + llvm::join(Tests, " && ") + ") "));
      // A loop of the launcher's may come here again.
      for (const Variable *Var : Each.Scratch)
        line(llvm::formatv("{0} = {0} ? {0} : {1};", localFor(Var), allocation(Var)));
      for (const KernelVersion &Kernel : Each.Kernels) {
        open("");
        printLaunch(*this, Kernel, Interfaces.at(&Kernel));
        close();
      }
      close();
    }
    close();
  }

  const KernelInterfaces &Interfaces;
  const Construct &Source;
  LaunchTests Checks{*this};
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
