#include "Toolchain/RegisterLimit.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gangway {
namespace {

/// A multiprocessor has four register files, and each warp lies in one, in units of 8 a thread.
unsigned registersThatFit(unsigned Threads) {
  constexpr unsigned Registers = 64 * 1024, FourWarps = 128, Unit = 8;
  return alignDown(Registers / alignTo(Threads, FourWarps), Unit);
}

} // namespace

std::string limitRegisters(StringRef Ptx, unsigned Limit) {
  if (Limit == 0)
    return Ptx.str();
  std::string Result;
  unsigned Own = 0; // That of the kernel whose header is being read.
  for (const StringRef Line : split(Ptx, '\n')) {
    unsigned Threads = 0;
    if (Line.starts_with(".entry ") || Line.starts_with(".visible .entry "))
      Own = Limit;
    else if (StringRef Rest = Line;
             Rest.consume_front(".maxntid ") && !Rest.consumeInteger(10, Threads))
      Own = std::min(Own, registersThatFit(Threads));
    else if (Line.starts_with("{") && Own != 0)
      Result += ".maxnreg " + std::to_string(std::exchange(Own, 0)) + "\n";
    else if (Line.starts_with(";")) // It was only declared.
      Own = 0;
    Result += Line;
    Result += '\n';
  }
  return Result;
}

} // namespace gangway
