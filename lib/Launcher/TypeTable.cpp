#include "Launcher/TypeTable.h"
#include "Launcher/Launchers.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway {
namespace {

const char *kindOf(const ir::Type &Ty) {
  using enum ir::TypeKind;
  switch (Ty.Kind) {
  case Bool:
    return "BOOL";
  case Integer:
    return Ty.Signed ? "SIGNED" : "UNSIGNED";
  case Float:
  case LongDouble:
    return "REAL";
  case Complex:
    return "COMPLEX";
  case Pointer:
    return "POINTER";
  case Array:
    return "ARRAY";
  default:
    return Ty.isRecord() && !Ty.IsUnion ? "RECORD" : "OPAQUE";
  }
}

std::string row(llvm::StringRef Kind, size_t Part, size_t Count, uint64_t Size,
                llvm::StringRef Name = "0") {
  return llvm::formatv("{{GANGWAY_TYPE_{0}, {1}, {2}, {3}, {4}}", Kind, Part, Count, Size, Name);
}

} // namespace

unsigned TypeTable::rowOf(const ir::Type &Ty) {
  const unsigned Number = Rows.size();
  if (const auto [Entry, IsNew] = Known.try_emplace(&Ty, Number); !IsNew)
    return Entry->second;
  std::vector<const ir::Field *> Members;
  if (Ty.isRecord() && !Ty.IsUnion)
    for (const ir::Field &Each : Ty.Fields)
      if (Each.BitWidth == 0)
        Members.push_back(&Each);
  // The rows are taken first, since a member may point to its own record.
  Rows.resize(Number + 1 + Members.size());
  for (const auto [Position, Each] : llvm::enumerate(Members)) {
    const unsigned Type = rowOf(*Each->Ty);
    Rows[Number + 1 + Position] =
        row("MEMBER", Type, 0, Each->BitOffset / 8, quoteForC(Each->Name));
  }
  const bool HasElement = Ty.Element && Ty.Kind != ir::TypeKind::Function;
  const unsigned Part = HasElement ? rowOf(*Ty.Element) : Number + 1;
  Rows[Number] = row(kindOf(Ty), Part, Members.size(), Ty.Size);
  return Number;
}

void TypeTable::print(llvm::raw_ostream &Out) const {
  if (Rows.empty())
    return;
  Out << "\nstatic const gangway_type gangway_types[] = {\n";
  for (const std::string &Each : Rows)
    Out << "    " << Each << ",\n";
  Out << "};\n";
}

} // namespace gangway
