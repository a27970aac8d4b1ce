// The file's text is in a namespace of its own, where a user's name harmlessly hides CUDA's. So a
// name changes only if it is a keyword or a macro, if the code needs what it would hide, or if
// another of the user's has it: `new` becomes `new_`, and an inner `i` becomes `i_2`.

#include "Emit/Names.h"
#include "Emit/Emit.h"
#include "IR/Walk.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace gangway::emit {
using namespace ir;
namespace {

constexpr llvm::StringLiteral ReservedWords =
    // C++.
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval "
    "constexpr constinit continue decltype default delete do double dynamic_cast else enum "
    "explicit export extern false float for friend goto if inline int long main mutable namespace "
    "new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename typeof union "
    "unsigned using virtual void volatile wchar_t while xor xor_eq "
    // CUDA, and what Emit itself prints.
    "blockDim blockIdx dim3 gridDim threadIdx warpSize gangway memset "
    // Macros of the headers that nvcc includes.
    "BUFSIZ EOF INFINITY MAXFLOAT NAN NFDBITS NULL NZERO WCONTINUED WEXITED WNOHANG WNOWAIT "
    "WSTOPPED WUNTRACED alloca assert assert_perror errno isascii issubnormal linux "
    "math_errhandling offsetof stderr stdin stdout strdupa strndupa toascii unix va_arg va_copy "
    "va_end va_start L_ctermid L_cuserid L_tmpnam P_tmpdir WEXITSTATUS WSTOPSIG WTERMSIG _tolower "
    "_toupper";

/// CUDA's vector types, and families of macros.
constexpr llvm::StringLiteral ReservedPatterns =
    "^(u?(char|short|int|long|longlong)|float|double)[1-4]$|^cuda[A-Z]|^(CUDA|CU_|GANGWAY_)|"
    "^M_(E|PI|PI_[24]|[12]_PI|2_SQRTPI|SQRT2|SQRT1_2|LN2|LN10|LOG2E|LOG10E)(l|f[0-9]*x?)?$|"
    "^(ADJ|BC|CLOCK|CLOCKS|EXIT|FD|FP|HUGE|MATH|MOD|NL|PTHREAD|RENAME|SEEK|STA|TIMER|XATTR)_|"
    "^[A-Z_]+_(MAX|MIN|BIT|BUF|ENDIAN|WIDTH)$|^(SNAN|WIF)|^(BYTE_ORDER|MAX_CANON|MAX_INPUT|TIME_"
    "UTC)$|"
    "^(hto[bl]e[0-9]+|[bl]e[0-9]+toh|is[a-z]+_l|to[a-z]+_l)$";

bool isReserved(llvm::StringRef Name) {
  static const llvm::StringSet<> Words(llvm::from_range, llvm::split(ReservedWords, ' '));
  static const llvm::Regex Patterns(ReservedPatterns);
  return Words.contains(Name) || Patterns.match(Name);
}

/// A hint such as `std::vector<int>::operator[]` or `__first` as a plain identifier.
std::string tidy(llvm::StringRef Hint) {
  if (Hint == "this")
    return "self";
  if (!Hint.consume_front("_M_") && !Hint.consume_front("_S_") && Hint.size() > 1 &&
      Hint[0] == '_' && (Hint[1] == '_' || llvm::isUpper(Hint[1])))
    Hint = Hint.ltrim('_');
  std::string Name;
  bool Separate = false;
  for (char C : Hint) {
    bool Fits = llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C);
    if (Fits && Separate && !Name.ends_with('_'))
      Name += '_';
    if (Fits)
      Name += C;
    Separate = !Fits && !Name.empty();
  }
  if (Name.empty())
    return "unnamed";
  Name = escapeIdentifier(Name);
  return llvm::isDigit(Name[0]) ? "_" + Name : Name;
}

std::string choose(llvm::StringRef Hint, llvm::function_ref<bool(llvm::StringRef)> IsTaken) {
  std::string Stem = tidy(Hint);
  std::string Name = isReserved(Stem) ? Stem + "_" : Stem;
  for (unsigned Number = 2; IsTaken(Name); ++Number)
    Name = Stem + "_" + llvm::utostr(Number);
  return Name;
}

} // namespace

std::string escapeIdentifier(llvm::StringRef Text) {
  std::string Name;
  for (char C : Text)
    Name += llvm::isAlnum(C) || C == '_' ? std::string(1, C) : "x" + llvm::toHex({&C, 1});
  return Name;
}

Names::Names(const Contents &File) : File(File), Visible(File.BuiltinNames) {
  auto Functions = llvm::concat<const Function *const>(File.Functions, File.EarlyFunctions);
  for (const Function *F : Functions)
    if (F->IsKernel || F->IsExported || !F->Body)
      Visible.insert(Outer[F] = F->IsKernel ? F->Name : deviceSymbol(F->Symbol));
  for (const Global *G : File.Globals)
    Visible.insert(G->Slot);

  for (const Global *G : File.Globals)
    if (G->Mode == Global::Kind::Resident)
      nameOuter(G->Var, G->Var->Name);
  for (const Function *F : Functions)
    if (!Outer.contains(F))
      nameOuter(F, F->Name);
  for (const Type *Record : File.Records) {
    nameOuter(Record, Record->Name.empty() && Record->IsClosure ? "closure" : Record->Name, "_t");
    nameFields(*Record);
  }
}

void Names::nameOuter(const void *Entity, llvm::StringRef Hint, llvm::StringRef Suffix) {
  std::string Stem = tidy(Hint);
  if (File.InnerNames.contains(Stem))
    Stem += Suffix;
  Visible.insert(Outer[Entity] = choose(Stem, [&](llvm::StringRef Name) {
                   return Visible.contains(Name) || File.InnerNames.contains(Name);
                 }));
}

void Names::nameFields(const Type &Record) {
  llvm::StringSet<> Taken;
  for (const Field &Member : Record.Fields) {
    Fields[&Record].push_back(choose(Member.Name, [&](llvm::StringRef Name) {
      bool HidesType = Visible.contains(Name) && !File.BuiltinNames.contains(Name);
      return HidesType || !Taken.insert(Name).second;
    }));
  }
}

std::string Names::of(const Variable &Var) const {
  if (const auto Found = LocalNames.find(&Var); Found != LocalNames.end() && !Found->second.empty())
    return Found->second.back();
  assert(Outer.contains(&Var) && "the variable is not in scope");
  return Outer.lookup(&Var);
}

std::string Names::ofLabel(llvm::StringRef Label) {
  if (!Labels.contains(Label)) {
    std::string Chosen = choose(Label, [&](llvm::StringRef Name) {
      return llvm::any_of(Labels, [&](const auto &Entry) { return Entry.second == Name; });
    });
    Labels[Label] = Chosen;
  }
  return Labels[Label];
}

void Names::enterFunction(const Function &F) {
  Labels.clear();
  UserNames.clear();
  auto Note = [&](const Variable *Var) {
    if (Var && !Var->Temporary)
      UserNames.insert(Var->Name);
  };
  llvm::for_each(F.Parameters, Note);
  if (F.Body)
    forEachStmt(*F.Body, [&](const Stmt &Node) { Note(Node.Var); });
}

std::string Names::declare(const Variable &Var) {
  std::string Chosen = choose(Var.Name, [&](llvm::StringRef Name) {
    bool IsItsOwn = !Var.Temporary && Name == Var.Name;
    return Visible.contains(Name) || (!IsItsOwn && UserNames.contains(Name));
  });
  Visible.insert(Chosen);
  Locals.push_back(&Var);
  LocalNames[&Var].push_back(Chosen);
  return Chosen;
}

Names::Scope::~Scope() {
  for (; Owner.Locals.size() > Depth; Owner.Locals.pop_back())
    Owner.Visible.erase(Owner.LocalNames[Owner.Locals.back()].pop_back_val());
}

} // namespace gangway::emit
