// Most library calls go through a table: `__builtin_sqrtf(x)` is `sqrtf(x)`, and `strlen(s)`
// is `gangway::strlen(s)`. This file has those that are more than a change of name.
#include "Frontend/Lower/Library.h"
#include "Frontend/Lower/LibraryTable.h"
#include "Frontend/Lower/NvcBuiltins.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace gangway::lowering {
namespace {

enum class Special {
  None,
  FirstArgument, ///< A hint about a value: __builtin_expect.
  Nothing,       ///< A hint about nothing that the device cares for: __builtin_prefetch.
  SameObject,    ///< std::move
  Address,
  Real,
  Imaginary,
  Conjugate,
  MakeComplex,
  Division,
  Printf,
  ToStream, ///< fprintf, fputs or fflush, which work on stdout and stderr.
  OnDevice,
  FailedAssertion,
  Stop,
};

std::string libraryName(const FunctionDecl &Callee) {
  switch (Callee.getOverloadedOperator()) {
  case OO_New:
  case OO_Array_New:
    return "operator_new";
  case OO_Delete:
  case OO_Array_Delete:
    return "operator_delete";
  default:
    StringRef Name = Callee.getIdentifier() ? Callee.getName() : "";
    Name.consume_front("__builtin_");
    return Name.str();
  }
}

Special classify(const FunctionDecl &Callee, StringRef Name) {
  switch (Callee.getBuiltinID()) {
  case Builtin::BImove:
  case Builtin::BImove_if_noexcept:
  case Builtin::BIforward:
  case Builtin::BIforward_like:
  case Builtin::BIas_const:
    return Special::SameObject;
  case Builtin::BIaddressof:
  case Builtin::BI__addressof:
  case Builtin::BI__builtin_addressof:
    return Special::Address;
  default:
    break;
  }
  if (Callee.isInStdNamespace()) {
    bool Stops = Name.starts_with("__throw_") || Name == "__glibcxx_assert_fail" ||
                 Name == "terminate" || Name == "__terminate";
    return Stops ? Special::Stop : Special::None;
  }
  return llvm::StringSwitch<Special>(Name)
      .Cases({"expect", "expect_with_probability", "unpredictable", "assume_aligned", "launder"},
             Special::FirstArgument)
      .Cases({"assume", "prefetch", "constant_p", "is_constant_evaluated"}, Special::Nothing)
      .Cases({"creal", "crealf", "creall"}, Special::Real)
      .Cases({"cimag", "cimagf", "cimagl"}, Special::Imaginary)
      .Cases({"conj", "conjf", "conjl"}, Special::Conjugate)
      .Case("complex", Special::MakeComplex)
      .Cases({"div", "ldiv", "lldiv"}, Special::Division)
      .Cases({"printf", "__printf_chk"}, Special::Printf)
      .Cases({"fprintf", "__fprintf_chk", "fputs", "fflush"}, Special::ToStream)
      .Case("acc_on_device", Special::OnDevice)
      .Case("__assert_fail", Special::FailedAssertion)
      .Cases({"abort", "exit", "_Exit", "trap", "unreachable"}, Special::Stop)
      .Default(Special::None);
}

/// The device's printf has no length modifiers but h, l and ll, and gets a double for `%Lf`.
std::string deviceFormat(StringRef Format) {
  std::string Result;
  bool InConversion = false;
  for (char Letter : Format) {
    if (InConversion && StringRef("ztj").contains(Letter))
      Result += 'l';
    else if (!InConversion || Letter != 'L')
      Result += Letter;
    InConversion =
        InConversion ? StringRef("0123456789.*-+ #hlLztj").contains(Letter) : Letter == '%';
  }
  return Result;
}

/// Whether values of type Ty are computed at the precision of the host's long double.
bool isWide(const ir::Type &Ty) {
  return (Ty.Kind == ir::TypeKind::Complex ? *Ty.Element : Ty).Kind == ir::TypeKind::LongDouble;
}

/// Whether a double holds Value, which is wide. The IR has no other floating constants.
bool fitsDouble(const ir::Expr &Value) {
  if (Value.Kind != ir::ExprKind::Cast)
    return Value.Kind == ir::ExprKind::Float;
  const ir::Type &From = *Value.operand().Ty;
  return From.Kind == ir::TypeKind::Float || (From.isInteger() && From.Size <= 4);
}

/// The index in `(*Table())[index]`, or null.
const Expr *indexInto(StringRef Table, const Expr *Source) {
  const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Source->IgnoreParenImpCasts());
  const auto *Start =
      Subscript ? dyn_cast<UnaryOperator>(Subscript->getBase()->IgnoreParenImpCasts()) : nullptr;
  const auto *Call = Start ? dyn_cast<CallExpr>(Start->getSubExpr()) : nullptr;
  return Call && Call->getDirectCallee() && libraryName(*Call->getDirectCallee()) == Table
             ? Subscript->getIdx()
             : nullptr;
}

class LibraryCall {
public:
  LibraryCall(BodyLowering &Body, const CallExpr &Call)
      : Body(Body), B(Body.B), Call(Call), Callee(*Call.getDirectCallee()),
        Name(libraryName(Callee)) {}

  std::optional<const ir::Expr *> lower();

private:
  const ir::Expr *argument(unsigned Number) { return Body.value(Call.getArg(Number)); }
  const ir::Type *typeFor(char Letter, const ir::Type *Given);
  bool hasArguments(unsigned Count);
  std::optional<const ir::Expr *> renamed(const LibraryFunction &Target);
  void refuseLongDouble();
  const ir::Expr *special(Special Kind);
  const ir::Expr *division();
  /// Prints Arguments, and after them those of the call from number First on.
  const ir::Expr *print(ir::Intrinsic Which, SmallVector<const ir::Expr *> Arguments,
                        unsigned First);
  const ir::Expr *toStream();
  const ir::Expr *onDevice();
  const ir::Expr *stop();

  BodyLowering &Body;
  ir::Builder &B;
  const CallExpr &Call;
  const FunctionDecl &Callee;
  std::string Name;
};

const ir::Type *LibraryCall::typeFor(char Letter, const ir::Type *Given) {
  ASTContext &C = Body.Context;
  const std::pair<char, QualType> Letters[] = {{'v', C.VoidTy},
                                               {'b', C.BoolTy},
                                               {'h', C.UnsignedShortTy},
                                               {'i', C.IntTy},
                                               {'u', C.UnsignedIntTy},
                                               {'l', C.LongTy},
                                               {'z', C.getSizeType()},
                                               {'f', C.FloatTy},
                                               {'d', C.DoubleTy},
                                               {'x', C.LongDoubleTy},
                                               {'X', C.getComplexType(C.LongDoubleTy)},
                                               {'y', C.getPointerType(C.LongDoubleTy)},
                                               {'F', C.getComplexType(C.FloatTy)},
                                               {'D', C.getComplexType(C.DoubleTy)},
                                               {'p', C.VoidPtrTy},
                                               {'s', C.getPointerType(C.CharTy)},
                                               {'I', C.getPointerType(C.IntTy)},
                                               {'g', C.getPointerType(C.FloatTy)},
                                               {'e', C.getPointerType(C.DoubleTy)}};
  for (auto [Known, Ty] : Letters)
    if (Known == Letter)
      return Body.Types.value(Ty);
  return Given;
}

/// A function that was never declared may be called with anything.
bool LibraryCall::hasArguments(unsigned Count) {
  if (Call.getNumArgs() < Count)
    Body.error(Body.here(), "too few arguments for " + quoted(Callee));
  return Call.getNumArgs() >= Count;
}

std::optional<const ir::Expr *> LibraryCall::renamed(const LibraryFunction &Target) {
  StringRef Parameters = StringRef(Target.Signature).drop_front();
  if (!hasArguments(Parameters.size()))
    return std::nullopt;
  SmallVector<const ir::Expr *> Arguments;
  for (auto [Number, Letter] : llvm::enumerate(Parameters)) {
    const ir::Expr *Given = argument(Number);
    Arguments.push_back(Body.convert(typeFor(Letter, Given->Ty), Given));
  }
  const ir::Type *Result = typeFor(Target.Signature.front(), nullptr);
  if (!hasLongDoubleVersion(Target.Which) &&
      (isWide(*Result) ||
       llvm::any_of(Arguments, [](const ir::Expr *Each) { return isWide(*Each->Ty); })))
    refuseLongDouble();
  return B.intrinsic(Target.Which, Result, Arguments);
}

void LibraryCall::refuseLongDouble() {
  if (!Body.Unit.IsForHostAlone)
    Body.error(
        Body.here(),
        quoted(Callee) +
            " has no device version for 'long double'; convert its arguments to 'double', or "
            "compile with -gpu=longdouble:double");
}

const ir::Expr *LibraryCall::division() {
  const ir::Expr *Dividend = Body.snapshot(argument(0)), *Divisor = Body.snapshot(argument(1));
  return B.load(
      Body.temporary(Body.Types.stored(Call.getType()), Name, [&](const ir::Expr *Result) {
        for (auto [Number, Member] : llvm::enumerate(Result->Ty->Fields))
          Body.evaluate(B.assign(
              B.member(Result, Number),
              B.binary(Member.Name == "quot" ? ir::Operator::Divide : ir::Operator::Remainder,
                       Dividend, Divisor)));
      }));
}

const ir::Expr *LibraryCall::print(ir::Intrinsic Which, SmallVector<const ir::Expr *> Arguments,
                                   unsigned First) {
  for (unsigned Number = First; Number < Call.getNumArgs(); ++Number)
    Arguments.push_back(argument(Number));
  if (Arguments.front()->Kind == ir::ExprKind::String)
    Arguments.front() = B.string(deviceFormat(Arguments.front()->Text));
  if (llvm::any_of(Arguments,
                   [](const ir::Expr *Each) { return isWide(*Each->Ty) && !fitsDouble(*Each); }))
    refuseLongDouble();
  for (const ir::Expr *&Each : Arguments)
    if (Each->Ty->Kind == ir::TypeKind::LongDouble)
      Each = B.cast(typeFor('d', nullptr), Each);
  if (Arguments.size() > 33)
    Body.error(Body.here(), "the device's printf takes at most 32 values");
  return B.intrinsic(Which, B.int32(), Arguments);
}

const ir::Expr *LibraryCall::toStream() {
  const bool IsPuts = Name == "fputs";
  if (!hasArguments(Name == "fflush" ? 1 : 2))
    return B.zero(B.int32());
  const auto *Named = dyn_cast<DeclRefExpr>(Call.getArg(IsPuts)->IgnoreParenImpCasts());
  const StringRef Stream = Named ? Named->getDecl()->getName() : "";
  if (Body.Unit.Directives.IsStrict || (Stream != "stdout" && Stream != "stderr"))
    return Body.refuse(Call, quoted(Callee) + " has no device version");
  if (Stream == "stderr" && Name != "fflush")
    Reporter(Body.Context.getDiagnostics())
        .warning(Body.here(), "a GPU has no 'stderr', so there this prints to standard output");
  if (Name == "fflush")
    return B.zero(B.int32());
  const ir::Intrinsic Which =
      Stream == "stderr" ? ir::Intrinsic::PrintError : ir::Intrinsic::Printf;
  return IsPuts ? print(Which, {B.string("%s"), argument(0)}, Call.getNumArgs())
                : print(Which, {}, Name == "fprintf" ? 1 : 2);
}

const ir::Expr *LibraryCall::onDevice() {
  if (!Call.getArg(0)->getType()->isIntegralOrEnumerationType() || Callee.isImplicit())
    return Body.refuse(Call, "'acc_on_device' needs <openacc.h> and a device type");
  const ir::Expr *Asked = Body.snapshot(argument(0), "device");
  const ir::Expr *Answer = B.boolean(false);
  ASTContext &Context = Body.Context;
  for (StringRef Device : {"acc_device_not_host", "acc_device_nvidia"})
    for (const NamedDecl *Found :
         Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Device)))
      if (const auto *Constant = dyn_cast<EnumConstantDecl>(Found))
        Answer = B.binary(ir::Operator::LogicalOr, Answer,
                          B.binary(ir::Operator::Equal, Asked,
                                   B.integer(Asked->Ty, Constant->getInitVal().getExtValue())));
  return Answer;
}

const ir::Expr *LibraryCall::stop() {
  StringRef Reason = Name;
  if (Reason.consume_front("__throw_")) {
    Reason.consume_back("_fmt");
    return Body.stop(
        B.string(("exception of type 'std::" + Reason + "' thrown on the device").str()));
  }
  if (Reason == "__glibcxx_assert_fail")
    return Body.stop(argument(Call.getNumArgs() - 1));
  return Body.stop(B.string(Callee.getNameAsString() + "() reached on the device"));
}

const ir::Expr *LibraryCall::special(Special Kind) {
  switch (Kind) {
  case Special::FirstArgument:
    return argument(0);
  case Special::SameObject:
  case Special::Address:
    return B.addressOf(Body.lvalue(Call.getArg(0)));
  case Special::Real:
  case Special::Imaginary:
    return Body.complexPart(argument(0), Kind == Special::Imaginary);
  case Special::Conjugate:
    return B.unary(ir::Operator::Complement, argument(0));
  case Special::MakeComplex:
    return B.aggregate(Body.Types.value(Call.getType()), {argument(0), argument(1)});
  case Special::Division:
    return division();
  case Special::Printf:
    // The fortified form has a flag before the format.
    return print(ir::Intrinsic::Printf, {}, Name != "printf");
  case Special::ToStream:
    return toStream();
  case Special::OnDevice:
    return onDevice();
  case Special::FailedAssertion:
    return Body.stop(argument(0));
  case Special::Stop:
    Body.evaluate(stop());
    return nullptr;
  case Special::None:
  case Special::Nothing:
    break;
  }
  return nullptr;
}

std::optional<const ir::Expr *> LibraryCall::lower() {
  if (isNvcBuiltin(Callee))
    return lowerNvcBuiltin(Body, Call);
  if (Special Kind = classify(Callee, Name); Kind != Special::None) {
    if (Kind == Special::ToStream && Body.Unit.IsForHostAlone)
      return std::nullopt;
    if (Kind != Special::Stop && Kind != Special::Nothing &&
        !hasArguments(Kind == Special::Division ? 2 : 1))
      return std::nullopt;
    return special(Kind);
  }
  if (const LibraryFunction *Target = findLibraryFunction(Name))
    return renamed(*Target);
  if (Body.Unit.IsForHostAlone)
    return std::nullopt;
  if (Body.Context.BuiltinInfo.isTSBuiltin(Callee.getBuiltinID()))
    Body.error(Body.here(), "device code cannot use the host intrinsic " + quoted(Callee) +
                                "; with Eigen, compile with -DEIGEN_DONT_VECTORIZE");
  else
    Body.error(Body.here(), quoted(Callee) + " has no device version");
  return std::nullopt;
}

} // namespace

bool isLibraryFunction(const ModuleLowering &Unit, const FunctionDecl &Callee) {
  if (isa<CXXMethodDecl>(Callee))
    return false;
  if (isNvcBuiltin(Callee))
    return true;
  std::string Name = libraryName(Callee);
  const FunctionDecl *Definition = Callee.getDefinition();
  if (Definition && !Unit.Errors.isInLibrary(Definition->getLocation()))
    return false;
  if (Callee.isOverloadedOperator())
    return Callee.isReplaceableGlobalAllocationFunction();
  if (Callee.getBuiltinID() || Name == "acc_on_device")
    return true;
  if (!Unit.Errors.isInLibrary(Callee.getFirstDecl()->getLocation()))
    return false;
  if (Callee.isInStdNamespace())
    return classify(Callee, Name) != Special::None;
  // In C++, <string.h> overloads strchr and its like outside `extern "C"`.
  return (Callee.isExternC() ||
          (Callee.isInExternCXXContext() && Callee.hasAttr<AsmLabelAttr>())) &&
         (classify(Callee, Name) != Special::None || findLibraryFunction(Name));
}

const ir::Expr *lowerCharacterLookup(BodyLowering &Body, const Expr &Source) {
  auto Apply = [&](const Twine &Function, const Expr *Letter) {
    return Body.B.intrinsic(findLibraryFunction(Function.str())->Which, Body.B.int32(),
                            {Body.B.cast(Body.B.int32(), Body.value(Letter))});
  };
  if (const Expr *Letter = indexInto("__ctype_tolower_loc", &Source))
    return Apply("tolower", Letter);
  if (const Expr *Letter = indexInto("__ctype_toupper_loc", &Source))
    return Apply("toupper", Letter);
  // isalpha(c) is `(*__ctype_b_loc())[c] & _ISalpha`.
  const auto *Test = dyn_cast<BinaryOperator>(&Source);
  const Expr *Letter = Test ? indexInto("__ctype_b_loc", Test->getLHS()) : nullptr;
  const auto *Mask = Letter ? dyn_cast<DeclRefExpr>(Test->getRHS()->IgnoreParenCasts()) : nullptr;
  if (!Mask || Test->getOpcode() != BO_And || !Mask->getDecl()->getName().starts_with("_IS"))
    return nullptr;
  return Apply("is" + Mask->getDecl()->getName().drop_front(3), Letter);
}

std::optional<const ir::Expr *> lowerLibraryCall(BodyLowering &Body, const CallExpr &Call) {
  return LibraryCall(Body, Call).lower();
}

} // namespace gangway::lowering
