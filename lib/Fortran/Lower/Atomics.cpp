// The forms of the atomic construct (OpenACC 3.4, section 2.12). `x = x + a - b` is one update of x
// by `a - b`, and `x = max(a, x, b)` one by `max(a, b)`.
#include "Fortran/Lower/Body.h"
#include "Fortran/Walk.h"
#include "IR/Intrinsics.h"

namespace gangway::fortran {

using ir::Operator;

namespace {

struct Term {
  const Expr *Value;
  bool IsSubtracted = false;
};

/// `Target = Target Name terms`, or the other way round if it IsReversed. A write has no Name.
struct Update {
  const Expr *Target = nullptr;
  std::string Name;
  std::vector<Term> Terms;
  bool IsReversed = false;
};

const Expr &unconverted(const Expr &Node) {
  const Expr *Inner = &Node;
  while (Inner->What == Expr::Kind::Convert)
    Inner = &Inner->operand();
  return *Inner;
}

bool isSame(const Expr &Value, const Expr &Target) { return equal(&stripped(Value), &Target); }

/// The terms of a chain of one associative operation.
void flatten(const Expr &Value, const std::string &Name, bool IsSubtracted,
             std::vector<Term> &Terms) {
  const Expr &Node = unconverted(Value);
  const bool Subtracts = Name == "+" && Node.Text == "-";
  if (isDesignator(Node) || Node.What == Expr::Kind::Call || Node.Operands.size() < 2 ||
      (Node.Text != Name && !Subtracts))
    return Terms.push_back({&Value, IsSubtracted});
  for (const auto [Place, Each] : llvm::enumerate(Node.Operands))
    if (Each)
      flatten(*Each, Name, IsSubtracted != (Subtracts && Place == 1), Terms);
}

std::optional<Update> matchUpdate(const Stmt &Node) {
  const Expr &Target = *Node.Target, &Value = stripped(*Node.Value);
  constexpr llvm::StringRef Associative[] = {"+",      "-",   "*",   ".and.", ".or.", ".eqv.",
                                             ".neqv.", "max", "min", "iand",  "ior",  "ieor"};
  if ((Value.What != Expr::Kind::Operation && Value.What != Expr::Kind::Intrinsic) ||
      Value.Operands.size() < 2)
    return std::nullopt;
  for (const size_t Side : {0, 1})
    if ((Value.Text == "-" || Value.Text == "/") && isSame(Value.operand(Side), Target))
      return Update{&Target, Value.Text, {{Value.Operands[1 - Side]}}, Side == 1};
  if (!llvm::is_contained(Associative, Value.Text))
    return std::nullopt;
  Update Own{&Target, Value.Text == "-" ? "+" : Value.Text};
  flatten(Value, Own.Name, /*IsSubtracted=*/false, Own.Terms);
  const auto Itself = llvm::find_if(Own.Terms, [&](const Term &Each) {
    return !Each.IsSubtracted && isSame(*Each.Value, Target);
  });
  if (Itself == Own.Terms.end())
    return std::nullopt;
  Own.Terms.erase(Itself);
  return Own;
}

Operator operatorOf(llvm::StringRef Name) {
  return llvm::StringSwitch<Operator>(Name)
      .Case("+", Operator::Add)
      .Case("-", Operator::Subtract)
      .Case("*", Operator::Multiply)
      .Case("/", Operator::Divide)
      .Cases({".and.", "iand"}, Operator::And)
      .Cases({".or.", "ior"}, Operator::Or)
      .Cases({".eqv.", ".neqv.", "ieor"}, Operator::Xor)
      .Default(Operator::None);
}

struct Access {
  Update Change; ///< It has no terms for a read.
  const Expr *Captured = nullptr;
  bool YieldsOld = false;
};

std::optional<Access> matchAccess(const Directive &Written, const Block &Body) {
  const auto Write = [](const Stmt &Node) { return Update{Node.Target, "", {{Node.Value}}}; };
  if (Written.find(ClauseKind::Write))
    return Access{Write(*Body[0])};
  if (const Expr &Source = stripped(*Body[0]->Value); Written.find(ClauseKind::Read))
    return isDesignator(Source) ? std::optional(Access{{&Source}, Body[0]->Target}) : std::nullopt;
  const std::optional<Update> First = matchUpdate(*Body[0]);
  if (Body.size() == 1)
    return First ? std::optional(Access{*First}) : std::nullopt;
  if (First && isSame(*Body[1]->Value, *First->Target))
    return Access{*First, Body[1]->Target};
  if (isSame(*Body[0]->Value, *Body[1]->Target))
    return Access{matchUpdate(*Body[1]).value_or(Write(*Body[1])), Body[0]->Target,
                  /*YieldsOld=*/true};
  return std::nullopt;
}

} // namespace

void BodyLowering::atomic(const Stmt &Marker) {
  const WrittenDirective &Written = Unit.Read.directiveOf(Marker);
  const llvm::SaveAndRestore Here(B.Loc, Unit.Read.Places.locate(Marker.Body.front()->Begin));
  if (!llvm::all_of(Marker.Body, [&](const Stmt *Each) { return isTranslatable(*Each); }))
    return;
  const std::optional<Access> Found = matchAccess(Written, Marker.Body);
  if (!Found)
    return error(Written.find(ClauseKind::Read) ? "'atomic read' takes the form 'v = x'"
                 : Written.find(ClauseKind::Capture)
                     ? "'atomic capture' takes 'v = x' and an update of x, in either order"
                     : "'atomic update' takes 'x = x op expr', 'x = expr op x' or 'x = f(x, "
                       "expr)', where f is max, min, iand, ior or ieor");
  const Update &Change = Found->Change;
  if (Change.Target->Rank != 0 || Change.Target->Ty.Derived)
    return error("an 'atomic' construct needs a scalar of an intrinsic type");

  const auto Indivisible = [&] {
    const bool IsMaximum = Change.Name == "max", IsExtremum = IsMaximum || Change.Name == "min";
    const Operator Op = operatorOf(Change.Name);
    Value Operand = nullptr;
    for (const Term &Each : Change.Terms) {
      Value Next = scalar(*Each.Value);
      if (Each.IsSubtracted || Change.Name == ".eqv.")
        Next = B.unary(Each.IsSubtracted ? Operator::Negate : Operator::Not, Next);
      Operand = !Operand     ? Next
                : IsExtremum ? extremum(IsMaximum, Operand, Next)
                             : B.binary(Op, Operand, Next);
    }
    const Entity Target = entity(*Change.Target);
    if (!Target.isVariable())
      return error("an 'atomic' construct needs a variable");
    const Value Object = Target.At({});
    if (Operand && (Op == Operator::None || Change.Target->Ty.is(Type::Category::Logical)))
      Operand = B.cast(Object->Ty, Operand);
    Value Result = nullptr;
    if (IsExtremum) {
      Operand = Found->Captured ? frozen(Operand) : Operand;
      Result = B.intrinsic(IsMaximum ? ir::Intrinsic::AtomicMax : ir::Intrinsic::AtomicMin,
                           Object->Ty, {B.addressOf(Object), Operand});
      Result = Found->Captured && !Found->YieldsOld ? extremum(IsMaximum, Result, Operand) : Result;
    } else {
      ir::Expr Node{.Kind = ir::ExprKind::Atomic,
                    .Ty = Object->Ty,
                    .Loc = B.Loc,
                    .Operands = {Object},
                    .Op = Op,
                    .YieldsOld = Found->YieldsOld,
                    .Reversed = Change.IsReversed};
      if (Operand)
        Node.Operands.push_back(Operand);
      Result = B.M.create(std::move(Node));
    }
    emit(B.evaluate(Found->Captured ? B.assign(entity(*Found->Captured).At({}), Result) : Result));
  };
  const Clause *If = Written.find(ClauseKind::If);
  if (!If)
    return Indivisible();
  const Value Condition = scalar(*Marker.Items[If->Arguments.front().Value->Number]);
  ir::Stmt *Then = collect(Indivisible);
  emit(B.ifThen(Condition, Then, collect([&] { block(Marker.Body); })));
}

} // namespace gangway::fortran
