#include "Launcher/Compute/KernelLaunch.h"

#include "Launcher/Launchers.h"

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

std::string sizeText(const LauncherWriter &W, const SizeSource &Size) {
  return Size.Input ? W.word(inputWord(*Size.Input)) : "(gangway_word)" + W.estimate(Size.Value);
}

std::string scratchBytes(const LauncherWriter &W, const Argument &Scratch) {
  return "gangway_positive(" + W.Scope.value(*Scratch.Bytes) + ")";
}

void printShape(const LauncherWriter &W, const KernelVersion &Kernel,
                const KernelInterface &Interface) {
  const LaunchPlan &Launch = Kernel.Launch;
  std::vector<std::string> Work, Gangs(3, "0"), Scratch(3, "0");
  for (const LaunchPlan::Work &Each : Launch.Loops)
    Work.push_back(llvm::formatv("{{{0}, {1}, {2}, {3}}", W.estimate(Each.Trips),
                                 W.estimate(Each.JammedTrips), spelling(ownerOf(Each.Spread)),
                                 Each.Dimension - 1));
  if (!Work.empty())
    W.line("const gangway_work gangway_loops[] = {" + llvm::join(Work, ", ") + "};");
  for (auto [Text, Size] : llvm::zip(Gangs, Launch.Gangs))
    Text = sizeText(W, Size);
  for (const Argument &Each : Interface.Arguments)
    if (Each.What == Argument::Kind::Scratch)
      Scratch[static_cast<unsigned>(Each.Each)] += " + " + scratchBytes(W, Each);

  static constexpr const char *Forms[] = {"SINGLE", "FLAT", "ROWS"};
  W.line("const gangway_wish gangway_plan = {");
  W.line(llvm::formatv(
      "    GANGWAY_BLOCK_{0}, {1}, {2}, {3}, {4},", Forms[static_cast<unsigned>(Launch.Form)],
      flagsText({{Launch.OneWave || Interface.UsesHeap, "GANGWAY_ONE_WAVE"},
                 {Interface.WorkersSynchronize, "GANGWAY_WORKERS_SYNC"},
                 {Launch.SizesAreHints, "GANGWAY_SIZES_ARE_HINTS"},
                 {Launch.HasLongIterations, "GANGWAY_LONG_ITERATIONS"},
                 {Launch.SharesRows && !Interface.UsesHeap, "GANGWAY_SHARES_ROWS"}}),
      Launch.Threads, mostThreads(Launch), Interface.MaxWorkers));
  W.line(llvm::formatv("    {0}, {1}, {{{2}}, {3},", sizeText(W, Launch.Lanes),
                       sizeText(W, Launch.Workers), llvm::join(Gangs, ", "),
                       W.estimate(Launch.LaneTrips)));
  W.line(llvm::formatv("    {{{0}}, {1}, {2}};", llvm::join(Scratch, ", "), Work.size(),
                       Work.empty() ? "0" : "gangway_loops"));
  // The shape is made in place, since a copy of what was just stored piecemeal stalls the CPU.
  W.line("gangway_launch_record gangway_record = {");
  W.line(
      "    &gangway_code, gangway_choose_shape(&gangway_compute, &gangway_code, &gangway_plan),");
  W.line("    0, 0, 0, 0};");
}

} // namespace

std::pair<std::string, std::string> argumentFor(const LauncherWriter &W, const Argument &Wanted) {
  const Variable *Var = Wanted.Var;
  const VariablePlan &Each = W.Plan.Variables.find(Var)->second;
  std::string Size = std::to_string(std::max<uint64_t>(Var->Ty->Size, 1)), Local = W.localFor(Var);
  if (Wanted.What == Argument::Kind::Standby)
    return {bufferFor(*Each.Standby), Size};
  if (Each.Standby)
    return {"&" + Local, "sizeof " + Local};
  switch (Each.Mode) {
  case Passing::Value:
    if (W.Eager)
      return {"(void *)" + W.Scope.Addresses.lookup(Var), Size};
    if (Each.Item)
      return {bufferFor(*Each.Item), Size};
    return {(Each.Source->IsValue ? "(void *)&" : "(void *)") + inputWord(Each.Source->Source),
            Size};
  case Passing::Computed:
    if (Each.Definition)
      W.line(Local + " = " + W.Scope.value(*Each.Definition) + ";");
    [[fallthrough]];
  case Passing::Carried:
  case Passing::Result:
    return {"&" + Local, "sizeof " + Local};
  default:
    return {"&" + itemField(*Each.Item, "device"), "sizeof(void *)"};
  }
}

void printLaunch(const LauncherWriter &W, const KernelVersion &Kernel,
                 const KernelInterface &Interface) {
  W.line("static const gangway_kernel gangway_code = {" + quoteForC(Kernel.Name) + ", " +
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
    auto [Address, Size] =
        Each.Var ? argumentFor(W, Each) : std::pair("&" + Name, "sizeof " + Name);
    Addresses.push_back(Address);
    Sizes.push_back(Size);
  }
  printShape(W, Kernel, Interface);
  for (auto [Number, Each] : llvm::enumerate(Interface.Arguments)) {
    if (Each.What == Argument::Kind::Scratch)
      W.line(llvm::formatv("void *gangway_argument{0} = gangway_scratch_for(&gangway_compute, "
                           "&gangway_record.shape, {1}, {2});",
                           Number, spelling(Each.Each), scratchBytes(W, Each)));
    if (Each.What == Argument::Kind::Derived)
      W.line(llvm::formatv("{0} gangway_argument{1} = {2};", hostType(*Each.Value->Ty), Number,
                           W.Scope.value(*Each.Value)));
    if (Each.What == Argument::Kind::Finish) {
      W.line(llvm::formatv(
          "gangway_finish gangway_argument{0} = gangway_region_finish(&gangway_compute);", Number));
      W.line(llvm::formatv("gangway_record.finish = &gangway_argument{0};", Number));
    }
  }
  if (!Addresses.empty()) {
    W.line("void *gangway_arguments[] = {" + llvm::join(Addresses, ", ") + "};");
    W.line("static const unsigned gangway_sizes[] = {" + llvm::join(Sizes, ", ") + "};");
    W.line("gangway_record.arguments = gangway_arguments;");
    W.line("gangway_record.sizes = gangway_sizes;");
    W.line("gangway_record.argument_count = " + llvm::Twine(Addresses.size()) + ";");
  }
  W.line("gangway_launch(&gangway_compute, &gangway_record);");
}

} // namespace gangway
