#include "Emit/Globals.h"
#include "Emit/Expressions.h"
#include "Emit/Layout.h"
#include "Emit/Literals.h"
#include "Emit/Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway::emit {
using namespace ir;
namespace {

/// CUDA takes `{}` for a run-time initializer if it reaches one of the prelude's classes, so such
/// objects have their zeros written out.
bool holdsPreludeClass(const Type &Ty) {
  if (Ty.isArray())
    return holdsPreludeClass(*Ty.Element);
  return Ty.Kind == TypeKind::Half || Ty.Kind == TypeKind::LongDouble ||
         Ty.Kind == TypeKind::Complex ||
         llvm::any_of(Ty.Fields, [](const Field &F) { return holdsPreludeClass(*F.Ty); });
}

const Expr *partOf(const Expr *Aggregate, size_t Number) {
  return Aggregate && Number < Aggregate->Operands.size() ? Aggregate->Operands[Number] : nullptr;
}

struct Initializers {
  const Names &Ids;
  Expressions Text;
  bool IsQuad; ///< The format of long double.

  /// A null Value is zero.
  std::string of(const Type &Stored, const Expr *Value) const {
    if (Value && Value->Kind == ExprKind::Zero)
      Value = nullptr;
    if (Stored.Kind == TypeKind::LongDouble && (!Value || Value->Kind == ExprKind::Float))
      return longDoubleInitializer(Value ? Value->Real : 0, IsQuad);
    if (Stored.Kind == TypeKind::Half)
      return halfInitializer(Value ? Value->Real : 0);
    if (!Value && !holdsPreludeClass(Stored))
      return "{}";
    if (Value && Value->Kind != ExprKind::Aggregate)
      return (Value->Kind == ExprKind::Cast ? Text.exact(*Value) : Text.converted(*Value)).Text;
    std::vector<std::string> Parts = !Stored.isRecord() ? elements(Stored, Value)
                                     : Stored.IsUnion   ? choice(Stored, Value)
                                                        : fields(Stored, Value);
    return "{" + llvm::join(Parts, ", ") + "}";
  }

  std::vector<std::string> elements(const Type &Stored, const Expr *Value) const {
    size_t Count = !holdsPreludeClass(Stored) ? Value->Operands.size()
                   : Stored.isArray()         ? Stored.Count
                                              : Stored.Fields.size();
    std::vector<std::string> Parts;
    Parts.reserve(Count);
    for (size_t Number = 0; Number < Count; ++Number)
      Parts.push_back(of(*Stored.Element, partOf(Value, Number)));
    return Parts;
  }

  std::vector<std::string> choice(const Type &Union, const Expr *Value) const {
    std::optional<size_t> Number =
        partOf(Value, 0) ? Value->Value : layOut(Union).Entries.front().Field;
    if (!Number || isOmitted(Union, *Number))
      return {};
    return {"." + Ids.ofField(Union, *Number) + " = " +
            of(*Union.Fields[*Number].Ty, partOf(Value, 0))};
  }

  std::vector<std::string> fields(const Type &Record, const Expr *Value) const {
    std::vector<std::string> Parts;
    for (const Layout::Entry &Entry : layOut(Record).Entries) {
      if (Entry.Field)
        Parts.push_back(of(*Record.Fields[*Entry.Field].Ty, partOf(Value, *Entry.Field)));
      else if (Entry.PaddingBits >= 8)
        Parts.emplace_back("{}");
    }
    return Parts;
  }
};

} // namespace

void writeGlobal(const Module &M, const Global &G, const Names &Ids, const Constness &Consts,
                 Writer &Out) {
  const Variable &Var = *G.Var;
  if (G.Mode != Global::Kind::Resident) {
    Type Pointer{.Kind = TypeKind::Pointer, .Element = Var.Ty};
    Out.comment("The runtime points this at the device's copy of " + Var.Name + ".");
    Out.line("GANGWAY_LISTED __device__ " + spell(Ids, Pointer, G.Slot) + " = nullptr;");
    return;
  }
  std::string Text = "static __device__ ";
  if (Var.Alignment)
    Text += llvm::formatv("__align__({0}) ", Var.Alignment);
  Text += spell(Ids, *Var.Ty, Ids.of(Var), {.Own = Consts.isConst(G) ? "const" : ""});
  if (G.Initializer || Consts.isConst(G))
    Text +=
        " = " + Initializers{Ids, {M, Ids, Consts}, M.LongDouble.IsQuad}.of(*Var.Ty, G.Initializer);
  Out.line(Text + ";");
}

} // namespace gangway::emit
