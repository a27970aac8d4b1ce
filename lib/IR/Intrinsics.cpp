#include "IR/Intrinsics.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace gangway::ir {
namespace {

enum class Home { Cuda, Prelude };
enum class Form { Function, MathFamily, Register };

struct Row {
  llvm::StringRef Name;
  Home Where = Home::Cuda;
  Form Is = Form::Function;
  Effect Does = Effect::None;
  std::vector<PointerUse> Pointers;
};

const Row &rowOf(Intrinsic Which) {
  using enum PointerUse;
  static const Row Rows[] = {
      {},
#define ROW(Name, Where, Is, Does, ...) {Name, Home::Where, Form::Is, Effect::Does, {__VA_ARGS__}},
#define MATH(Id, Name, Where, Signature, ...) ROW(Name, Where, MathFamily, __VA_ARGS__)
#define INTERNAL(Id, Name, Where, ...) ROW(Name, Where, Function, __VA_ARGS__)
#define REGISTER(Id, Name) ROW(Name, Cuda, Register, None)
#include "IR/Intrinsics.def"
#undef ROW
  };
  return Rows[static_cast<size_t>(Which)];
}

/// The floating type that a function of <math.h> works in.
const Type &precisionOf(const Expr &Call) {
  auto Found = llvm::find_if(Call.Operands, [](const Expr *E) { return E->Ty->isFloating(); });
  return Found == Call.Operands.end() ? *Call.Ty : *(*Found)->Ty;
}

std::string operatorSpelling(ReductionOperator Op) {
  static constexpr const char *Names[] = {"sum",           "product", "maximum", "minimum",
                                          "bit_and",       "bit_or",  "bit_xor", "logical_and",
                                          "logical_or",    "maximum", "minimum", "maximum_or_nan",
                                          "minimum_or_nan"};
  return std::string("gangway::") + Names[static_cast<unsigned>(Op)];
}

} // namespace

Effect effectOf(Intrinsic Which) { return rowOf(Which).Does; }

bool isRegister(Intrinsic Which) { return rowOf(Which).Is == Form::Register; }

PointerAccess pointerAccess(const Expr &Call, unsigned Number) {
  llvm::ArrayRef<PointerUse> Uses = rowOf(Call.Which).Pointers;
  const Type &Ty = *Call.operand(Number).Ty;
  if (Uses.empty() || !Ty.isPointer())
    return {};
  unsigned Last = Call.Operands.size() - 1;
  switch (Number < Uses.size() ? Uses[Number] : Uses.back()) {
  case PointerUse::Unused:
    return {};
  case PointerUse::Reads:
    return {.Reads = true};
  case PointerUse::ReadsBytes:
    return {.Reads = true, .BytesArgument = Last, .IsExact = true};
  case PointerUse::ReadsSomeBytes:
    return {.Reads = true, .BytesArgument = Last};
  case PointerUse::WritesBytes:
    return {.Writes = true, .BytesArgument = Last, .IsExact = true};
  case PointerUse::Output:
    return {.Writes = true, .Bytes = Ty.Element->Size, .IsExact = true};
  case PointerUse::UpdatesOne:
    return {.Reads = true, .Writes = true, .Bytes = Ty.Element->Size, .IsExact = true};
  case PointerUse::Updates:
    return {.Reads = true, .Writes = true};
  }
  llvm_unreachable("unknown use of a pointer");
}

std::string intrinsicSpelling(const Expr &Node) {
  const Row &Entry = rowOf(Node.Which);
  std::string Name = Entry.Name.str();
  // CUDA has a name for each precision, and so has the prelude for long double. Otherwise it
  // overloads one.
  const Type *Precision = Entry.Is == Form::MathFamily ? &precisionOf(Node) : nullptr;
  if (Entry.Where == Home::Cuda && Precision && Precision->Kind == TypeKind::LongDouble)
    return "gangway::" + Name + "l";
  if (Entry.Where == Home::Cuda)
    return Precision && Precision->Size == 4 ? Name + "f" : Name;
  switch (Node.Which) {
  case Intrinsic::Combine:
    return operatorSpelling(Node.Combines) + "::" + Name;
  case Intrinsic::Reduce:
  case Intrinsic::OverGangs:
  case Intrinsic::Deliver:
    return llvm::formatv("gangway::{0}<{1}>", Name, operatorSpelling(Node.Combines));
  case Intrinsic::Post:
  case Intrinsic::Collect:
    return llvm::formatv("gangway::{0}<{1}, {2}>", Name, operatorSpelling(Node.Combines),
                         Node.Value);
  case Intrinsic::AddToBin:
  case Intrinsic::AddBins:
  case Intrinsic::TripsOfStrip:
  case Intrinsic::LoadStrip:
  case Intrinsic::TurnStrip:
  case Intrinsic::StoreStrip:
  case Intrinsic::MultiplyStrips:
    return llvm::formatv("gangway::{0}<{1}>", Name, Node.Value);
  default:
    return "gangway::" + Name;
  }
}

llvm::StringRef preludeSpelling(PreludeType Which) {
  switch (Which) {
  case PreludeType::Group:
    return "gangway::group";
  case PreludeType::GroupMemory:
    return "gangway::group_memory";
  case PreludeType::Result:
    return "gangway_result";
  case PreludeType::Finish:
    return "gangway_finish";
  }
  llvm_unreachable("unknown type of the prelude");
}

} // namespace gangway::ir
