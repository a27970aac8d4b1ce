// What CUDA has keeps its name. The rest is in runtime/include/gangway/kernel/library.cuh.
#include "Frontend/Lower/LibraryTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace gangway::lowering {
namespace {

using ir::Effect;
using llvm::StringRef;

class Table {
public:
  Table();

  llvm::StringMap<LibraryFunction> Functions;

private:
  enum class Home { Cuda, Prelude };

  void add(Home Where, StringRef Signature, StringRef Names, Effect Does = Effect::None) {
    for (StringRef Name : llvm::split(Names, ' '))
      Functions[Name] = {(Where == Home::Cuda ? "" : "gangway::") + Name.str(), Signature.str(),
                         Does};
  }

  /// Adds `name`, `namef` and `namel` from the signature of the first. The prelude overloads one
  /// name, and a long double is computed as a double.
  void addMath(Home Where, StringRef Signature, StringRef Names, Effect Does = Effect::None) {
    add(Where, Signature, Names, Does);
    std::string Single = Signature.str();
    for (char &Letter : Single)
      if (size_t Position = StringRef("dDe").find(Letter); Position != StringRef::npos)
        Letter = "fFg"[Position];
    for (StringRef Name : llvm::split(Names, ' ')) {
      LibraryFunction Double = Functions[Name];
      Functions[Name.str() + "f"] = {Double.DeviceName + (Where == Home::Cuda ? "f" : ""), Single,
                                     Does};
      if (!Signature.contains('e'))
        Functions[Name.str() + "l"] = Double;
    }
  }

  /// Adds `name`, `namel` and `namell`, which count bits.
  void addBits(StringRef Names) {
    add(Home::Prelude, "iu", Names);
    for (StringRef Name : llvm::split(Names, ' '))
      for (StringRef Suffix : {"l", "ll"})
        Functions[(Name + Suffix).str()] = {"gangway::" + Name.str() + "ll", "iz"};
  }

  void alias(StringRef Name, StringRef Meaning) {
    LibraryFunction Same = Functions[Meaning];
    Functions[Name] = Same;
  }
};

Table::Table() {
  using enum Home;
  addMath(Cuda, "dd",
          "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs "
          "floor j0 j1 lgamma log log10 log1p log2 logb nearbyint rint round rsqrt sin sinh sqrt "
          "tan tanh tgamma trunc y0 y1");
  addMath(Cuda, "ddd", "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder");
  addMath(Cuda, "dddd", "fma");
  addMath(Cuda, "id", "ilogb");
  addMath(Cuda, "ld", "lrint lround llrint llround");
  addMath(Cuda, "ddi", "ldexp scalbn");
  addMath(Cuda, "ddl", "scalbln");
  addMath(Cuda, "did", "jn yn");
  addMath(Cuda, "ds", "nan");
  addMath(Cuda, "ddI", "frexp", Effect::Writes);
  addMath(Cuda, "dde", "modf", Effect::Writes);
  addMath(Cuda, "dddI", "remquo", Effect::Writes);
  addMath(Cuda, "vdee", "sincos", Effect::Writes);
  addMath(Prelude, "ddi", "powi");
  addMath(Prelude, "dd", "roundeven");
  addMath(Prelude, "dD", "cabs carg");
  addMath(Prelude, "DD",
          "cacos cacosh casin casinh catan catanh ccos ccosh cexp clog cproj csin csinh csqrt ctan "
          "ctanh");
  addMath(Prelude, "DDD", "cpow");
  add(Prelude, "ddd", "nexttoward");
  Functions["nexttowardf"] = {"gangway::nexttoward", "ffd"};
  alias("nexttowardl", "nexttoward");

  add(Prelude, "i*", "isnan isinf isinf_sign isfinite isnormal signbit");
  for (StringRef Name : {"isnan", "isinf", "signbit"})
    for (StringRef Suffix : {"f", "l"})
      alias((Name + Suffix).str(), Name);
  alias("finite", "isfinite");
  add(Prelude, "iiiiii*", "fpclassify");
  add(Prelude, "idd", "isgreater isgreaterequal isless islessequal islessgreater isunordered");

  add(Cuda, "ii", "abs");
  add(Cuda, "ll", "labs llabs");
  alias("imaxabs", "llabs");
  addBits("clz clrsb ctz ffs parity popcount");
  add(Prelude, "hh", "bswap16");
  add(Prelude, "uu", "bswap32");
  add(Prelude, "zz", "bswap64");
  add(Prelude, "b***", "add_overflow sub_overflow mul_overflow", Effect::Writes);
  for (StringRef Name : {"add", "sub", "mul"})
    for (StringRef Sign : {"s", "u"})
      for (StringRef Suffix : {"", "l", "ll"})
        alias((Sign + Name + Suffix + "_overflow").str(), (Name + "_overflow").str());
  add(Prelude, "ii",
      "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper "
      "isxdigit tolower toupper");

  add(Cuda, "pppz", "memcpy", Effect::Writes);
  add(Cuda, "ppiz", "memset", Effect::Writes);
  add(Prelude, "pppz", "memmove", Effect::Writes);
  add(Prelude, "vpz", "bzero", Effect::Writes);
  add(Prelude, "ippz", "memcmp", Effect::Reads);
  add(Prelude, "ppiz", "memchr", Effect::Reads);
  alias("char_memchr", "memchr");
  alias("bcmp", "memcmp");
  add(Prelude, "zs", "strlen", Effect::Reads);
  add(Prelude, "zsz", "strnlen", Effect::Reads);
  add(Prelude, "iss", "strcmp", Effect::Reads);
  add(Prelude, "issz", "strncmp", Effect::Reads);
  add(Prelude, "ssi", "strchr strrchr", Effect::Reads);
  add(Prelude, "sss", "strstr", Effect::Reads);
  add(Prelude, "sss", "strcpy strcat", Effect::Writes);
  add(Prelude, "sssz", "strncpy strncat", Effect::Writes);

  add(Cuda, "pz", "malloc", Effect::Heap);
  add(Cuda, "vp", "free", Effect::Heap);
  add(Prelude, "pzz", "calloc", Effect::Heap);
  Functions["operator_new"] = {"gangway::allocate", "pz", Effect::Heap};
  alias("operator_delete", "free");
  add(Prelude, "is", "puts", Effect::Prints);
  add(Prelude, "ii", "putchar", Effect::Prints);
}

} // namespace

const LibraryFunction *findLibraryFunction(StringRef Name) {
  static const Table Known;
  auto Found = Known.Functions.find(Name);
  return Found == Known.Functions.end() ? nullptr : &Found->second;
}

} // namespace gangway::lowering
