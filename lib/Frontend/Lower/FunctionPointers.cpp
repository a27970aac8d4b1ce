// A pointer that the host stored in a struct holds a host address, and a call through it would
// fault with no explanation. So each indirect call first asks a function that knows every address
// that device code takes:
//
//   bool is_callable(void *pointer) { return pointer == &square || pointer == &cube; }
#include "Frontend/Lower/Module.h"
#include "IR/Builder.h"

using namespace clang;

namespace gangway::lowering {
namespace {

bool mayLeadToFunction(const ir::Type &Ty, llvm::DenseSet<const ir::Type *> &Seen) {
  if (Ty.Kind == ir::TypeKind::Function ||
      (Ty.isPointer() && Ty.Element->Kind == ir::TypeKind::Void))
    return true;
  return Seen.insert(&Ty).second && ((Ty.Element && mayLeadToFunction(*Ty.Element, Seen)) ||
                                     llvm::any_of(Ty.Fields, [&](const ir::Field &Each) {
                                       return mayLeadToFunction(*Each.Ty, Seen);
                                     }));
}

/// Whether the device code of another file may hand in an address through Function.
bool admitsAddresses(const ir::Function &Function) {
  llvm::DenseSet<const ir::Type *> Seen;
  return !Function.Body ||
         (Function.IsExported && llvm::any_of(Function.Parameters, [&](const ir::Variable *Each) {
            return mayLeadToFunction(*Each->Ty, Seen);
          }));
}

} // namespace

const ir::Expr *ModuleLowering::functionAddress(const FunctionDecl &Target, SourceLocation Loc,
                                                const CallChain *Chain) {
  const ir::Function *Lowered = function(Target, Loc, Chain);
  AddressedFunctions.insert(Lowered);
  return ir::Builder(M, Errors.locate(Loc)).functionAddress(Lowered);
}

const ir::Function *ModuleLowering::callableTest(const Location &Loc) {
  if (!CallableTest) {
    CallableTest = M.create(ir::Function{.Name = "is_callable", .Loc = Loc});
    CallableTest->Result = M.boolType();
    CallableTest->Parameters = {
        M.create(ir::Variable{"pointer", M.pointerType(M.voidType()), Loc})};
  }
  return CallableTest;
}

void ModuleLowering::defineCallableTest() {
  if (!CallableTest)
    return;
  ir::Builder B(M, CallableTest->Loc);
  const ir::Expr *Pointer = B.load(CallableTest->Parameters.front());
  bool KnowsAll =
      llvm::none_of(M.Functions, [](const ir::Function *Each) { return admitsAddresses(*Each); });
  CallableTest->Body = B.block();
  std::vector<ir::Stmt *> &Steps = CallableTest->Body->Children;
  if (KnowsAll)
    for (const ir::Function *Each : AddressedFunctions) {
      ir::Stmt *Accept = B.block();
      Accept->Children.push_back(B.returnValue(B.boolean(true)));
      Steps.push_back(B.ifThen(
          B.binary(ir::Operator::Equal, Pointer, B.cast(Pointer->Ty, B.functionAddress(Each))),
          Accept));
    }
  Steps.push_back(
      B.returnValue(KnowsAll ? B.boolean(false)
                             : B.binary(ir::Operator::NotEqual, Pointer, B.zero(Pointer->Ty))));
  M.Functions.push_back(CallableTest);
}

} // namespace gangway::lowering
