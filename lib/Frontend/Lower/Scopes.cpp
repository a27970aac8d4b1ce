// Where statements go, and when objects die.
//
// The IR has no destructors, so every way out of a scope calls them itself. A temporary that only
// one side of `?:`, `&&` or `||` makes is declared before the branch, with a flag if it must be
// destroyed:
//
//   Guard tmp; bool alive = false;
//   if (c) { Guard_construct(&tmp); alive = true; ... }
//   if (alive) Guard_destroy(&tmp);
#include "Frontend/Lower/Body.h"
#include "IR/Effects.h"
#include "IR/Intrinsics.h"
#include "IR/Walk.h"

using namespace clang;
using llvm::SaveAndRestore;

namespace gangway::lowering {
namespace {

/// Whether a goto, or a switch around Statement, may jump into it.
bool hasEntry(const ir::Stmt &Statement, bool CountCases = true) {
  if (Statement.Kind == ir::StmtKind::Label || (CountCases && Statement.Kind == ir::StmtKind::Case))
    return true;
  return llvm::any_of(ir::childrenOf(Statement), [&](const ir::Stmt *Child) {
    return hasEntry(*Child, CountCases && Statement.Kind != ir::StmtKind::Switch);
  });
}

} // namespace

const ir::Expr *assignedValue(const ir::Stmt &Statement, const ir::Variable *Var) {
  if (Statement.Kind != ir::StmtKind::Evaluate)
    return nullptr;
  const ir::Expr &Store = *Statement.Value;
  bool Assigns = Store.Kind == ir::ExprKind::Assign && Store.Op == ir::Operator::None &&
                 Store.operand().Var == Var;
  return Assigns ? &Store.operand(1) : nullptr;
}

bool mentions(const ir::Stmt &Code, const ir::Variable *Var) {
  return ir::anyExpr(Code, [&](const ir::Expr &Node) { return Node.Var == Var; });
}

void BodyLowering::error(SourceLocation Loc, const Twine &Message) {
  Unit.Errors.error(Loc, Chain, Message);
}

const ir::Expr *BodyLowering::refuse(const Expr &Source, const Twine &Message) {
  error(Source.getExprLoc(), Message);
  const ir::Type *Ty = Types.stored(Source.getType());
  if (Source.isGLValue())
    return B.dereference(B.zero(B.M.pointerType(Ty)));
  return Ty->Kind == ir::TypeKind::Void ? nullptr : B.zero(B.M.valueType(Ty));
}

SaveAndRestore<Location> BodyLowering::at(SourceLocation Loc) {
  return {B.Loc, Loc.isValid() ? Unit.Errors.locate(Loc) : Location(B.Loc)};
}

SourceLocation BodyLowering::here() const {
  return SourceLocation::getFromRawEncoding(B.Loc.Handle);
}

void BodyLowering::evaluate(const ir::Expr *Value) {
  if (!Value || !hasEffects(*Value))
    return;
  // Of `*f()` only the call is left.
  while (Value->Kind == ir::ExprKind::Dereference || Value->Kind == ir::ExprKind::Cast)
    Value = &Value->operand();
  if (!Value->isLValue()) {
    emit(B.evaluate(Value));
    return;
  }
  for (const ir::Expr *Operand : Value->Operands)
    evaluate(Operand);
}

const ir::Expr *BodyLowering::stop(const ir::Expr *Message) {
  return B.intrinsic(ir::Intrinsic::Stop, B.M.voidType(),
                     {B.string(B.Loc.File), B.integer(B.int32(), B.Loc.Line), Message});
}

ir::Stmt *BodyLowering::collect(Action Fill) {
  SaveAndRestore Inside(Current, B.block());
  Fill();
  return Current;
}

void BodyLowering::append(const ir::Stmt &Block) {
  llvm::append_range(Current->Children, Block.Children);
}

ir::Stmt *BodyLowering::scope(Action Fill) {
  SaveAndRestore<ir::Stmt *> NoHome(TemporaryHome, nullptr);
  SaveAndRestore NoBranch(InBranch, false);
  return collect([&] {
    size_t Depth = Cleanups.size();
    Fill();
    using enum ir::StmtKind;
    if (Current->Children.empty() ||
        !llvm::is_contained({Return, Break, Continue}, Current->Children.back()->Kind))
      runCleanups(Cleanups, Depth);
    Cleanups.resize(Depth);
  });
}

ir::Stmt *BodyLowering::lowerBody(Action Fill) {
  ir::Stmt *Body = scope(Fill);
  resolveGotos();
  if (ir::anyStmt(*Body, [](const ir::Stmt &Each) {
        return Each.Kind == ir::StmtKind::Label || Each.Kind == ir::StmtKind::Case;
      }))
    separateBypassedInitializers(*Body);
  return Body;
}

BodyLowering::Fragment BodyLowering::fragment(Producer Make) {
  Fragment Made;
  Made.Before = collect([&] { Made.Value = Make(); });
  return Made;
}

BodyLowering::Fragment BodyLowering::repeated(Producer Make) {
  SaveAndRestore Home(TemporaryHome, TemporaryHome ? TemporaryHome : Current);
  return fragment(Make);
}

BodyLowering::Fragment BodyLowering::branch(Producer Make) {
  SaveAndRestore Branch(InBranch, true);
  return repeated(Make);
}

const ir::Expr *BodyLowering::after(const ir::Expr *&First, Producer Second) {
  Fragment Later = fragment(Second);
  const bool MayChangeFirst =
      Context.getLangOpts().CPlusPlus && !First->isLValue() && ir::may(*First, ir::May::Read) &&
      ir::anyExpr(*Later.Before, [](const ir::Expr &Node) {
        const ir::Variable *Var =
            Node.Kind == ir::ExprKind::Assign ? ir::containingVariable(Node.operand()) : nullptr;
        return ir::may(ir::ownEffectsOf(Node), ir::May::Act) && !(Var && Var->Temporary);
      });
  if (!Later.isPlain() && (hasEffects(*First) || MayChangeFirst))
    First = snapshot(First);
  append(*Later.Before);
  return Later.Value;
}

const ir::Expr *BodyLowering::fullExpression(Producer Make) {
  size_t Depth = Temporaries.size();
  const ir::Expr *Result = Make();
  if (Temporaries.size() == Depth)
    return Result;
  if (Result)
    Result = Result->isLValue() ? B.dereference(snapshot(B.addressOf(Result))) : snapshot(Result);
  runCleanups(Temporaries, Depth);
  Temporaries.resize(Depth);
  return Result;
}

void BodyLowering::define(const ir::Variable *Var, Action Initialize) {
  ir::Stmt *Declaration = B.declare(Var);
  emit(Declaration);
  size_t Next = Current->Children.size();
  Initialize();

  // `T x; ...; x = value;` reads better, and is analysed better, as `...; T x = value;`.
  std::vector<ir::Stmt *> &List = Current->Children;
  if (List.size() == Next || Declaration->Value)
    return;
  const ir::Expr *Value = assignedValue(*List.back(), Var);
  if (!Value || ir::anyExpr(*Value, [&](const ir::Expr &Node) { return Node.Var == Var; }) ||
      std::any_of(List.begin() + Next, List.end() - 1,
                  [&](const ir::Stmt *Each) { return mentions(*Each, Var); }))
    return;
  Declaration->Value = Value;
  List.back() = Declaration;
  List.erase(List.begin() + Next - 1);
}

const ir::Expr *BodyLowering::temporary(const ir::Type *Ty, const Twine &Name,
                                        llvm::function_ref<void(const ir::Expr *)> Initialize) {
  const ir::Variable *Var = B.temporary(Name, Ty);
  const ir::Expr *Object = B.variable(Var);
  if (TemporaryHome) {
    TemporaryHome->Children.push_back(B.declare(Var));
    Initialize(Object);
  } else {
    define(Var, [&] { Initialize(Object); });
  }
  return Object;
}

const ir::Expr *BodyLowering::snapshot(const ir::Expr *Value, const Twine &Name) {
  using enum ir::ExprKind;
  bool IsFixed = llvm::is_contained({Integer, Float, String, Zero}, Value->Kind) ||
                 (Value->Kind == AddressOf && Value->operand().Kind == Variable);
  if (IsFixed)
    return Value;
  return B.load(
      temporary(Value->Ty, Name, [&](const ir::Expr *Copy) { evaluate(B.assign(Copy, Value)); }));
}

const ir::Expr *BodyLowering::stable(const ir::Expr *Object) {
  if (!hasEffects(*Object))
    return Object;
  // Operand by operand, because a bit-field has no address.
  SmallVector<const ir::Expr *, 2> Operands;
  for (const ir::Expr *Each : Object->Operands)
    Operands.push_back(Each->isLValue() ? stable(Each) : snapshot(Each));
  return B.withOperands(*Object, Operands);
}

void BodyLowering::destroyLater(std::vector<Cleanup> &List, const ir::Expr *Object, QualType Ty) {
  if (Ty.isDestructedType() != QualType::DK_cxx_destructor)
    return;
  const ir::Expr *IsAlive = nullptr;
  if (InBranch) {
    const ir::Variable *Flag = B.temporary("alive", B.M.boolType());
    TemporaryHome->Children.push_back(B.declare(Flag, B.boolean(false)));
    IsAlive = B.variable(Flag);
    evaluate(B.assign(IsAlive, B.boolean(true)));
  }
  List.push_back({Object, Ty, IsAlive});
}

void BodyLowering::runCleanups(ArrayRef<Cleanup> List, size_t Depth, const ir::Expr *Spared) {
  for (const Cleanup &Each : llvm::reverse(List.drop_front(Depth))) {
    if (Each.Object == Spared)
      continue;
    if (!Each.IsAlive) {
      destroy(Each.Object, Each.Ty);
      continue;
    }
    emit(B.ifThen(B.load(Each.IsAlive), collect([&] {
                    destroy(Each.Object, Each.Ty);
                    // A loop's condition comes round to the same flag again.
                    evaluate(B.assign(Each.IsAlive, B.boolean(false)));
                  })));
  }
}

void BodyLowering::repeat(const ir::Expr *First, const ir::Expr *Limit,
                          llvm::function_ref<void(const ir::Expr *)> Each) {
  std::optional<int64_t> From = ir::constantValue(*First), To = ir::constantValue(*Limit);
  if (From && To && *To - *From <= 1) {
    if (*To > *From)
      Each(First);
    return;
  }
  const ir::Type *Ty = To && *To <= INT32_MAX ? B.int32() : B.int64();
  const ir::Variable *Counter = B.temporary("k", Ty);
  ir::Stmt *Body = scope([&] {
    fullExpression([&] {
      Each(B.load(Counter));
      return nullptr;
    });
  });
  if (!Body->Children.empty())
    emit(B.forLoop(B.declare(Counter, B.cast(Ty, First)),
                   B.binary(ir::Operator::Less, B.load(Counter), B.cast(Ty, Limit)),
                   B.assign(B.variable(Counter), B.integer(Ty, 1), ir::Operator::Add), Body));
}

/// No jump may enter the scope of an object with a destructor, so the objects that are alive at a
/// label are the first few of those that are alive at the goto.
void BodyLowering::resolveGotos() {
  for (const PendingGoto &Each : Gotos) {
    auto Here = at(Each.Source->getGotoLoc());
    std::optional<size_t> Depth = label(Each.Source->getLabel()).Depth;
    if (!Depth) {
      error(here(), "'goto' cannot leave a compute region");
    } else if (*Depth < Each.Alive.size()) {
      *Each.Jump = *collect([&] {
        runCleanups(Each.Alive, *Depth);
        emit(marker(ir::StmtKind::Goto, Each.Jump->Text));
      });
    }
  }
}

/// C lets a jump pass `int x = 1;`. CUDA C++ only lets it pass `int x; x = 1;`.
void BodyLowering::separateBypassedInitializers(ir::Stmt &Block) {
  for (ir::Stmt *Child : ir::childrenOf(Block))
    separateBypassedInitializers(*Child);
  auto LastEntry = llvm::find_if(llvm::reverse(Block.Children),
                                 [](const ir::Stmt *Child) { return hasEntry(*Child); });
  if (LastEntry == Block.Children.rend())
    return;
  size_t Bypassed = Block.Children.rend() - LastEntry;
  Block.Children =
      collect([&] {
        for (auto [Number, Child] : llvm::enumerate(Block.Children)) {
          emit(Child);
          if (Number >= Bypassed || Child->Kind != ir::StmtKind::Declare || !Child->Value)
            continue;
          SaveAndRestore Here(B.Loc, Child->Loc);
          const ir::Expr *Value = std::exchange(Child->Value, nullptr);
          if (Child->Var->Ty->isArray())
            copyObject(B.variable(Child->Var), nullptr);
          else
            evaluate(B.assign(B.variable(Child->Var), Value));
        }
      })->Children;
}

} // namespace gangway::lowering
