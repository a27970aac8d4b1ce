// The rows of IR/Intrinsics.def that users may call, by each of the names that C gives them.
#include "Frontend/Lower/LibraryTable.h"
#include "llvm/ADT/StringMap.h"

namespace gangway::lowering {
namespace {

using ir::Intrinsic;
using llvm::StringRef;

/// Signature, with each letter of `dDe` (double, its complex type and a pointer to it) replaced by
/// the one in the same place in Letters.
std::string inPrecision(StringRef Signature, StringRef Letters) {
  std::string Result = Signature.str();
  for (char &Letter : Result)
    if (size_t Position = StringRef("dDe").find(Letter); Position != StringRef::npos)
      Letter = Letters[Position];
  return Result;
}

class Table {
public:
  Table();

  llvm::StringMap<LibraryFunction> Functions;

private:
  void addMath(Intrinsic Which, const std::string &Name, StringRef Signature) {
    Functions[Name] = {Which, Signature.str()};
    Functions[Name + "f"] = {Which, inPrecision(Signature, "fFg")};
    Functions[Name + "l"] = {Which, inPrecision(Signature, "xXy")};
  }

  void alias(const llvm::Twine &Name, const llvm::Twine &Meaning) {
    LibraryFunction Same = Functions.at(Meaning.str());
    Functions[Name.str()] = Same;
  }
};

Table::Table() {
#define MATH(Id, Name, Home, Signature, ...) addMath(Intrinsic::Id, Name, Signature);
#define LIBRARY(Id, Name, Home, Signature, ...) Functions[Name] = {Intrinsic::Id, Signature};
#include "IR/Intrinsics.def"
#include "llvm/ADT/STLExtras.h"

  for (StringRef Name : {"isnan", "isinf", "signbit"})
    for (StringRef Suffix : {"f", "l"})
      alias(Name + Suffix, Name);
  for (StringRef Name : {"clz", "clrsb", "ctz", "ffs", "parity", "popcount"}) {
    Intrinsic Which = Functions.at(Name).Which;
    for (StringRef Suffix : {"l", "ll"})
      Functions[(Name + Suffix).str()] = {Which, "iz"};
  }
  for (StringRef Name : {"add", "sub", "mul"})
    for (StringRef Sign : {"s", "u"})
      for (StringRef Suffix : {"", "l", "ll"})
        alias(Sign + Name + Suffix + "_overflow", Name + "_overflow");
  alias("finite", "isfinite");
  alias("llabs", "labs");
  alias("imaxabs", "labs");
  alias("char_memchr", "memchr");
  alias("bcmp", "memcmp");
  alias("operator_delete", "free");
  Functions["operator_new"] = {Intrinsic::Allocate, "pz"};
}

} // namespace

const LibraryFunction *findLibraryFunction(StringRef Name) {
  static const Table Known;
  auto Found = Known.Functions.find(Name);
  return Found == Known.Functions.end() ? nullptr : &Found->second;
}

bool hasLongDoubleVersion(Intrinsic Which) {
  using enum Intrinsic;
  return llvm::is_contained(
      {Fabs,      Copysign,       Fmax,     Fmin,        Fdim,          Ldexp,
       Scalbn,    Scalbln,        Frexp,    Trunc,       Floor,         Ceil,
       Rint,      Nearbyint,      Round,    Lrint,       Llrint,        Lround,
       Llround,   Modf,           Fmod,     Sqrt,        Powi,          Isnan,
       Isinf,     IsinfSign,      Isfinite, Isnormal,    Signbit,       Fpclassify,
       Isgreater, Isgreaterequal, Isless,   Islessequal, Islessgreater, Isunordered},
      Which);
}

} // namespace gangway::lowering
