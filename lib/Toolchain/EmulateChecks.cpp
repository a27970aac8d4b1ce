// Each access that might stray goes through the emulator, which knows the device's memory:
//
//   %x = load double, ptr %p, align 8      %q = call ptr @gangway_emulated_touch(@site, %p, 8)
//                                     =>   %x = load double, ptr %q, align 8
//
// where @site holds the user's file and line. runtime/include/gangway/emulator/calls.h declares the
// functions.
#include "Toolchain/EmulateChecks.h"

#include "Toolchain/EmulateUses.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gangway {
namespace {

/// No instruction of a GPU needs more.
constexpr uint64_t WidestAccess = 16;

/// The first that a program may use, so that the constructor runs before the user's and the
/// destructor after.
constexpr int EarliestPriority = 101;

enum class Use : uint8_t { Read, Write };

bool takesSite(const Function &Callee) {
  return is_contained({"gangway_emulated_barrier", "gangway_emulated_shuffle",
                       "gangway_emulated_ballot", "gangway_emulated_trap", "gangway_emulated_free",
                       "gangway_emulated_check_strings"},
                      Callee.getName());
}

bool isShared(const GlobalVariable &Variable) { return Variable.getSection() == "gangway_shared"; }

void collectFunctionsUsing(Value &Used, SmallSetVector<Function *, 4> &Functions) {
  for (User *U : Used.users()) {
    if (auto *I = dyn_cast<Instruction>(U))
      Functions.insert(I->getFunction());
    else if (isa<ConstantExpr, ConstantAggregate>(U))
      collectFunctionsUsing(*U, Functions);
  }
}

class Instrumenter {
public:
  Instrumenter(Module &M, StringRef PreludeFolder)
      : M(M), Layout(M.getDataLayout()), PreludeFolder(PreludeFolder), Builder(M.getContext()) {}

  void run() {
    // What the checks themselves add is not for kernels to touch.
    SmallVector<GlobalVariable *> Variables;
    for (GlobalVariable &Variable : M.globals())
      if (!Variable.isDeclaration() && !Variable.getName().starts_with("llvm."))
        Variables.push_back(&Variable);

    for (Function &F : M)
      instrument(F);

    SmallVector<Constant *> Ranges;
    for (GlobalVariable *Variable : Variables) {
      // The linker must not overlap one string with another.
      Variable->setUnnamedAddr(GlobalValue::UnnamedAddr::None);
      if (isShared(*Variable))
        announceShared(*Variable);
      else if (!sizeOf(Variable->getValueType())->isZero())
        Ranges.push_back(ConstantStruct::getAnon({Variable, sizeOf(Variable->getValueType())}));
    }
    if (!Ranges.empty())
      announceVariables(Ranges);
  }

private:
  ConstantInt *sizeOf(Type *Ty) { return Builder.getInt64(Layout.getTypeStoreSize(Ty)); }

  CallInst *call(StringRef Name, Type *Result, ArrayRef<Value *> Arguments) {
    auto Types = map_to_vector(Arguments, [](Value *V) { return V->getType(); });
    return Builder.CreateCall(M.getOrInsertFunction(Name, FunctionType::get(Result, Types, false)),
                              Arguments);
  }

  GlobalVariable *createConstant(Constant *Value, StringRef Name) {
    return new GlobalVariable(M, Value->getType(), /*isConstant=*/true, GlobalValue::PrivateLinkage,
                              Value, Name);
  }

  /// The innermost of the inlined frames that is in the user's text, if any is.
  const DILocation *findUserLine(const Instruction &I) const {
    for (const DILocation *Frame = I.getDebugLoc(); Frame; Frame = Frame->getInlinedAt())
      if (Frame->getLine() != 0 && !Frame->getFilename().starts_with(PreludeFolder))
        return Frame;
    return nullptr;
  }

  /// A gangway_emulated_site for Line.
  Constant *describeLine(uint64_t Alignment = 1, Use How = Use::Read) {
    Constant *File = ConstantPointerNull::get(Builder.getPtrTy());
    if (Line) {
      Constant *&Name = FileNames[Line->getFilename()];
      if (!Name)
        Name = createConstant(ConstantDataArray::getString(M.getContext(), Line->getFilename()),
                              "file");
      File = Name;
    }
    return ConstantStruct::getAnon({File, Builder.getInt32(Line ? Line->getLine() : 0),
                                    Builder.getInt16(Alignment),
                                    Builder.getInt16(How == Use::Write)});
  }

  Constant *createSite() { return createConstant(describeLine(), "site"); }

  /// Whether the bytes lie at a fixed place within a local or a global variable.
  bool isPlain(const Value *Pointer, const Value *Bytes) const {
    APInt Offset(Layout.getIndexTypeSizeInBits(Pointer->getType()), 0);
    const Value *Base = Pointer->stripAndAccumulateConstantOffsets(Layout, Offset, true);
    const auto *Count = dyn_cast<ConstantInt>(Bytes);
    uint64_t Size = 0;
    if (const auto *Variable = dyn_cast<GlobalVariable>(Base))
      Size = Layout.getTypeStoreSize(Variable->getValueType());
    else if (!isa<AllocaInst, Argument>(Base) || !getObjectSize(Base, Size, Layout, nullptr))
      return false;
    return Count && Offset.ule(Size) && Count->getZExtValue() <= Size - Offset.getZExtValue();
  }

  void guard(Instruction &I, unsigned Operand, Value *Bytes, MaybeAlign Alignment, Use How) {
    Value *Pointer = I.getOperand(Operand);
    if (isPlain(Pointer, Bytes))
      return;
    uint64_t Needed = std::min(Alignment.valueOrOne().value(), WidestAccess);
    if (const auto *Count = dyn_cast<ConstantInt>(Bytes); Count && !Count->isZero())
      Needed = std::min(Needed, bit_floor(Count->getZExtValue()));
    // Each access has a site of its own, since the emulator caches by site.
    Constant *Site =
        createConstant(ConstantStruct::getAnon(
                           {describeLine(Needed, How),
                            Builder.getInt32(How == Use::Write ? useOfWrite(I, PreludeFolder)
                                                               : useOfRead(I, PreludeFolder))}),
                       "site");
    I.setOperand(Operand, call("gangway_emulated_touch", Builder.getPtrTy(),
                               {Site, Pointer, Builder.CreateZExt(Bytes, Builder.getInt64Ty())}));
  }

  void instrumentCall(CallBase &Call) {
    for (unsigned Number = 0; Number < Call.arg_size(); ++Number)
      if (Call.isByValArgument(Number))
        guard(Call, Number, sizeOf(Call.getParamByValType(Number)), Align(1), Use::Read);
    if (!Line)
      return;
    const Function *Callee = Call.getCalledFunction();
    if (Callee && takesSite(*Callee) && isa<ConstantPointerNull>(Call.getArgOperand(0)))
      Call.setArgOperand(0, createSite());
    else if (!Callee || !Callee->isDeclaration())
      Builder.CreateStore(createSite(),
                          M.getOrInsertGlobal("gangway_emulated_caller", Builder.getPtrTy()));
  }

  void instrument(Instruction &I) {
    Builder.SetInsertPoint(&I);
    if (auto *Load = dyn_cast<LoadInst>(&I)) {
      guard(I, 0, sizeOf(Load->getType()), Load->getAlign(), Use::Read);
    } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
      guard(I, 1, sizeOf(Store->getValueOperand()->getType()), Store->getAlign(), Use::Write);
    } else if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
      guard(I, 0, sizeOf(Update->getType()), Update->getAlign(), Use::Write);
    } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
      guard(I, 0, sizeOf(Swap->getNewValOperand()->getType()), Swap->getAlign(), Use::Write);
    } else if (auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
      if (auto *Copy = dyn_cast<MemTransferInst>(&I))
        guard(I, 1, Copy->getLength(), Copy->getSourceAlign(), Use::Read);
      guard(I, 0, Fill->getLength(), Fill->getDestAlign(), Use::Write);
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      instrumentCall(*Call);
    }
  }

  /// An instruction that the optimiser left without a line gets that of one before it.
  void instrument(Function &F) {
    Line = nullptr;
    for (BasicBlock &Block : F) {
      for (Instruction &I : Block) {
        if (const DILocation *Own = findUserLine(I))
          Line = Own;
        instrument(I);
      }
    }
  }

  void announceShared(GlobalVariable &Variable) {
    Variable.setSection("");
    SmallSetVector<Function *, 4> Functions;
    collectFunctionsUsing(Variable, Functions);
    for (Function *F : Functions) {
      Builder.SetInsertPointPastAllocas(F);
      call("gangway_emulated_use_shared", Builder.getVoidTy(),
           {&Variable, sizeOf(Variable.getValueType())});
    }
  }

  void announceVariables(ArrayRef<Constant *> Ranges) {
    auto *Table = createConstant(
        ConstantArray::get(ArrayType::get(Ranges.front()->getType(), Ranges.size()), Ranges),
        "variables");
    auto CreateCaller = [&](StringRef Callee) {
      auto *F = Function::Create(FunctionType::get(Builder.getVoidTy(), false),
                                 GlobalValue::InternalLinkage, Callee + ".variables", M);
      Builder.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
      call(Callee, Builder.getVoidTy(), {Table, Builder.getInt64(Ranges.size())});
      Builder.CreateRetVoid();
      return F;
    };
    appendToGlobalCtors(M, CreateCaller("gangway_emulated_load"), EarliestPriority);
    appendToGlobalDtors(M, CreateCaller("gangway_emulated_unload"), EarliestPriority);
  }

  Module &M;
  const DataLayout &Layout;
  StringRef PreludeFolder;
  IRBuilder<> Builder;
  StringMap<Constant *> FileNames;
  const DILocation *Line = nullptr; ///< Of the instruction at hand.
};

} // namespace

void insertEmulatorChecks(Module &M, StringRef PreludeFolder) {
  Instrumenter(M, PreludeFolder).run();
}

} // namespace gangway
