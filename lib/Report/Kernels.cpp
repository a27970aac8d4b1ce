// -gpu=ptxinfo:
//
//   relax_10_gpu for sm_90 (relax.c:10):
//       36 registers, 0 bytes spill stores, 0 bytes spill loads
//       256 bytes shared, 0 bytes constant, 0 bytes local memory
//       occupancy 75% (48 of 64 warps, 12 blocks of 128 threads), limited by registers
//       4 registers fewer (32) would give 100%
#include "Report/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gangway {
namespace {

std::string counted(unsigned Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

void printOccupancy(const KernelReport &Kernel, raw_ostream &Out) {
  if (!Kernel.Occupied) {
    Out << "    occupancy not known\n";
    return;
  }
  const Occupancy &Now = *Kernel.Occupied;
  auto Percent = [&](unsigned Warps) { return divideNearest(100 * Warps, Now.MaxWarps); };
  Out << formatv("    occupancy {0}% ({1} of {2} warps, {3} of {4}), ", Percent(Now.Warps),
                 Now.Warps, Now.MaxWarps, counted(Now.Blocks, "block"),
                 counted(Kernel.Plan.Threads, "thread"))
      << "limited by "
      << (Now.Limiters.empty() ? "the multiprocessor's warps" : join(Now.Limiters, " and "))
      << '\n';
  if (Now.Next)
    Out << formatv("    {0} fewer ({1}) would give {2}%\n",
                   counted(Kernel.Resources.Registers - Now.Next->Registers, "register"),
                   Now.Next->Registers, Percent(Now.Next->Warps));
}

std::vector<Remark> advise(const KernelSummary &Plan, const KernelResources &Used) {
  // Slow paths of the math library, such as sin of a huge angle, keep a few words on the stack.
  constexpr unsigned HarmlessStackBytes = 64;
  std::string Text;
  if (Used.SpillStoreBytes > 0)
    Text = formatv("{0} spills registers on sm_{1} ({2} bytes stored, {3} loaded); raise "
                   "-gpu=maxregcount, shorten the vector length, or split the loop's body",
                   Plan.Name, Used.Architecture, Used.SpillStoreBytes, Used.SpillLoadBytes);
  else if (Used.LocalBytes > HarmlessStackBytes)
    Text =
        formatv("{0} keeps {1} bytes for each thread in local memory on sm_{2}; a private array "
                "stays in registers only if it is small and every index is known after unrolling",
                Plan.Name, Used.LocalBytes, Used.Architecture);
  else
    return {};
  return {{Remark::Kind::Advice, Plan.Line, Text}};
}

} // namespace

std::vector<KernelReport> describeKernels(ArrayRef<KernelSummary> Planned,
                                          ArrayRef<KernelResources> Compiled, StringRef Suffix) {
  std::vector<KernelReport> Reports;
  for (const KernelSummary &Plan : Planned)
    for (const KernelResources &Resources : Compiled)
      if (Resources.Name == Plan.Name + Suffix.str())
        Reports.push_back(
            {Plan, Resources, computeOccupancy(Resources, Plan.Threads), advise(Plan, Resources)});
  return Reports;
}

void printResources(ArrayRef<KernelReport> Kernels, raw_ostream &Out) {
  for (const KernelReport &Kernel : Kernels) {
    const KernelResources &Used = Kernel.Resources;
    Out << formatv("{0} for sm_{1} ({2}:{3}):\n", Kernel.Plan.Name, Used.Architecture,
                   Kernel.Plan.File, Kernel.Plan.Line)
        << formatv("    {0} registers, {1} bytes spill stores, {2} bytes spill loads\n",
                   Used.Registers, Used.SpillStoreBytes, Used.SpillLoadBytes)
        << formatv("    {0} bytes shared, {1} bytes constant, {2} bytes local memory\n",
                   Used.SharedBytes, Used.ConstantBytes, Used.LocalBytes);
    printOccupancy(Kernel, Out);
  }
}

} // namespace gangway
