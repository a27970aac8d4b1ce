#include "Toolchain/RegisterLimit.h"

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
  std::string Result;
  for (size_t Entry = 0; Limit != 0 && (Entry = Ptx.find(".entry ")) != StringRef::npos;) {
    const size_t Body = std::min(Ptx.find_first_of("{;", Entry), Ptx.size());
    unsigned Threads = 0;
    StringRef Bound = Ptx.slice(Entry, Body).split(".maxntid").second.ltrim();
    const unsigned Own =
        Bound.consumeInteger(10, Threads) ? Limit : std::min(Limit, registersThatFit(Threads));
    Result += Ptx.take_front(Body);
    Ptx = Ptx.drop_front(Body);
    if (Ptx.starts_with("{"))
      Result += ".maxnreg " + std::to_string(Own) + "\n";
  }
  return Result + Ptx.str();
}

} // namespace gangway
