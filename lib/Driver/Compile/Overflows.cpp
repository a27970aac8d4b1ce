#include "Driver/Compile/Overflows.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gangway {
namespace {

struct Overflow {
  const char *Pattern; ///< Gives the bytes that are needed, and then those that there are.
  const char *Store, *Remedy;
};

constexpr Overflow Overflows[] = {
    {R"(parameter space overflowed \(([0-9]+) bytes required, max ([0-9]+))", "arguments",
     "split it, or gather its variables and reductions into arrays"},
    {R"(too much shared data \((0x[0-9a-f]+) bytes, (0x[0-9a-f]+) max)", "shared memory",
     "split it, or have it call fewer routines that declare arrays"}};

bool namesKernel(StringRef Line, const std::string &Name) {
  return Regex("[ ']" + Regex::escape(Name) + "('|$)").match(Line);
}

uint64_t numberIn(StringRef Text) {
  uint64_t Number = 0;
  to_integer(Text, Number);
  return Number;
}

} // namespace

std::optional<std::string> describeOverflow(StringRef Log, ArrayRef<KernelSummary> Kernels,
                                            StringRef Suffix) {
  for (const StringRef Line : split(Log, '\n'))
    for (const Overflow &Each : Overflows) {
      SmallVector<StringRef, 3> Parts;
      if (!Regex(Each.Pattern).match(Line, &Parts))
        continue;
      for (const KernelSummary &Kernel : Kernels)
        if (namesKernel(Line, Kernel.Name + Suffix.str()))
          return formatv("{0}:{1}: this region needs {2} bytes of {3}, and a kernel may have at "
                         "most {4}; {5}",
                         Kernel.File, Kernel.Line, numberIn(Parts[1]), Each.Store,
                         numberIn(Parts[2]), Each.Remedy);
    }
  return std::nullopt;
}

} // namespace gangway
