#include "Emit/Types.h"
#include "Emit/Layout.h"
#include "IR/Printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <limits>

namespace gangway::emit {
using namespace ir;
namespace {

std::string joinWords(llvm::StringRef First, llvm::StringRef Second) {
  return (First + (First.empty() || Second.empty() ? "" : " ") + Second).str();
}

std::string integerName(const Type &Ty) {
  if (Ty.Size == 4 && !Ty.Signed)
    return "unsigned";
  if (Ty.Size != 1)
    return toString(Ty);
  // CUDA's plain char is signed where this machine's is, and string literals are made of it.
  if (Ty.Signed == std::numeric_limits<char>::is_signed)
    return "char";
  return Ty.Signed ? "signed char" : "unsigned char";
}

std::string baseName(const Names &Ids, const Type &Ty) {
  switch (Ty.Kind) {
  case TypeKind::Integer:
    return integerName(Ty);
  case TypeKind::Half:
    return "gangway::half";
  case TypeKind::LongDouble:
    return "gangway::long_double";
  case TypeKind::Complex:
    return "gangway::complex<" + baseName(Ids, *Ty.Element) + ">";
  case TypeKind::Record:
    return Ids.of(Ty);
  default:
    return toString(Ty);
  }
}

llvm::StringRef keyword(const Type &Record) { return Record.IsUnion ? "union" : "struct"; }

void writeFields(const Type &Record, const Layout &Plan, const Names &Ids, Writer &Out) {
  unsigned Paddings = 0;
  for (const Layout::Entry &Entry : Plan.Entries) {
    if (Entry.Field) {
      const Field &Member = Record.Fields[*Entry.Field];
      Out.line(spell(Ids, *Member.Ty, Ids.ofField(Record, *Entry.Field)) +
               (Member.BitWidth ? " : " + llvm::utostr(Member.BitWidth) : "") + ";");
    } else if (Entry.PaddingBits < 8) {
      Out.line(llvm::formatv("unsigned char : {0};", Entry.PaddingBits));
    } else {
      Out.line(llvm::formatv("char gangway_padding_{0}[{1}];", ++Paddings, Entry.PaddingBits / 8));
    }
  }
}

void writeRecord(const Type &Record, const Names &Ids, Writer &Out) {
  const std::string &Name = Ids.of(Record);
  Layout Plan = layOut(Record);
  std::string Head = joinWords(
      keyword(Record),
      Plan.StatesAlignment ? llvm::formatv("alignas({0}) {1}", Record.Alignment, Name) : Name);
  if (Plan.Entries.empty()) {
    Out.line(Head + " {};");
    return;
  }
  if (Plan.IsPacked)
    Out.directive("#pragma pack(push, 1)");
  Out.open(Head);
  writeFields(Record, Plan, Ids, Out);
  Out.close(";");
  if (Plan.IsPacked)
    Out.directive("#pragma pack(pop)");
  Out.line(llvm::formatv("static_assert(sizeof({0}) == {1} && alignof({0}) == {2});", Name,
                         Record.Size, Record.Alignment));
}

} // namespace

std::string spell(const Names &Ids, const Type &Ty, llvm::StringRef Declarator, Qualifiers With) {
  switch (Ty.Kind) {
  case TypeKind::Pointer: {
    std::string Inner = "*" + joinWords(With.Own, Declarator);
    bool BindsLoosely = Ty.Element->isArray() || Ty.Element->Kind == TypeKind::Function;
    return spell(Ids, *Ty.Element, BindsLoosely ? "(" + Inner + ")" : Inner, {With.Pointee});
  }
  case TypeKind::Array:
    // NVRTC has no arrays of unknown or zero length.
    return spell(Ids, *Ty.Element,
                 llvm::formatv("{0}[{1}]", Declarator, std::max<uint64_t>(Ty.Count, 1)).str(),
                 With);
  case TypeKind::Function: {
    auto Parameters = llvm::map_range(Ty.Parameters, [&](const Type *P) { return spell(Ids, *P); });
    return spell(Ids, *Ty.Element, Declarator.str() + "(" + llvm::join(Parameters, ", ") + ")");
  }
  default:
    return joinWords(joinWords(With.Own, baseName(Ids, Ty)), Declarator);
  }
}

void writeRecords(const Contents &File, const Names &Ids, Writer &Out) {
  for (const Type *Record : File.EarlyRecords)
    Out.line(keyword(*Record) + " " + Ids.of(*Record) + ";");
  for (const Type *Record : File.Records) {
    Out.gap();
    writeRecord(*Record, Ids, Out);
  }
  Out.gap();
}

} // namespace gangway::emit
