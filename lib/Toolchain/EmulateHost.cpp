// Puts this before each access of host code that may be to data with a device copy:
//
//   if (gangway_host_hook) gangway_host_hook(address, bytes, "a.c", 12, gangway_host_reads);
//
// It runs after the optimiser, so the program is vectorised as ever, and few accesses are left.
// runtime/include/gangway/emulator/calls.h lists the events.
#include "Toolchain/EmulateHost.h"

#include "IR/Intrinsics.h"
#include "Toolchain/EmulateLibraries.h"
#include "Toolchain/EmulateUses.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gangway {
namespace {

constexpr uint64_t LargestRecord = 256;
/// Each test of the hook splits a block, and the back end's time grows with the square of those. A
/// function with more events calls a helper that makes the test.
constexpr size_t MostInlineTests = 500;

struct Event {
  gangway_host_event Kind;
  Instruction *Before;
  const Instruction *Cited; ///< Null if the event needs no line.
  Value *Address = nullptr;
  Value *Bytes = nullptr, *Times = nullptr; ///< Null for 0 and for 1.
};

/// A library function that reads or writes at least as many bytes as its arguments say.
struct Operand {
  StringLiteral Function;
  gangway_host_event Kind;
  unsigned Address, Bytes;
  std::optional<unsigned> Times;
};

constexpr Operand LibraryOperands[] = {
    {"bcmp", gangway_host_copies, 0, 2},      {"bcmp", gangway_host_copies, 1, 2},
    {"memcmp", gangway_host_copies, 0, 2},    {"memcmp", gangway_host_copies, 1, 2},
    {"memcpy", gangway_host_copies, 1, 2},    {"memcpy", gangway_host_writes, 0, 2},
    {"memmove", gangway_host_copies, 1, 2},   {"memmove", gangway_host_writes, 0, 2},
    {"memset", gangway_host_writes, 0, 2},    {"fwrite", gangway_host_copies, 0, 1, 2},
    {"write", gangway_host_copies, 1, 2},     {"pwrite", gangway_host_copies, 1, 2},
    {"munmap", gangway_host_frees, 0, 1},     {"MPI_Send", gangway_host_copies, 0, 1},
    {"MPI_Isend", gangway_host_copies, 0, 1}, {"MPI_Sendrecv", gangway_host_copies, 0, 1}};

bool isRuntimeName(StringRef Name) {
  return Name.starts_with("gangway_") || Name.starts_with("acc_");
}

/// A directive's inputs go straight to its launcher, and the user's variables never do.
bool isGenerated(const Value &Variable) {
  return any_of(Variable.users(), [](const User *Each) {
    const auto *Call = dyn_cast<CallBase>(Each);
    return Call && Call->getCalledOperand()->getName().starts_with("gangway_");
  });
}

bool isDeallocator(StringRef Name) {
  return Name == "free" || Name == "realloc" || Name.starts_with("_ZdlPv") ||
         Name.starts_with("_ZdaPv");
}

/// Lists the events of one function.
class EventFinder {
public:
  explicit EventFinder(Function &F) : Layout(F.getDataLayout()), Builder(F.getContext()) {
    Instruction *Start = &*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
    if ((!F.hasLocalLinkage() || F.hasAddressTaken()) &&
        any_of(F.args(), [](const Argument &Each) { return Each.getType()->isPointerTy(); }))
      Events.push_back({gangway_host_enters, Start, nullptr});
    for (Argument &Each : F.args())
      if (Each.hasByValAttr())
        add({gangway_host_allocates, Start, nullptr, &Each, sizeOf(Each.getParamByValType())});
    for (Instruction &I : instructions(F))
      if (auto *Variable = dyn_cast<AllocaInst>(&I))
        visitVariable(*Variable, Start);
      else if (!I.hasMetadata(LLVMContext::MD_nosanitize))
        visit(I);
  }

  std::vector<Event> Events;

private:
  Value *sizeOf(Type *Ty) {
    return Builder.getInt64(Layout.getTypeStoreSize(Ty).getKnownMinValue());
  }

  /// A directive takes the address of all that it maps.
  bool mayHaveCopy(const Value *Pointer) {
    const Value *Object = getUnderlyingObject(Pointer);
    if (const auto *Global = dyn_cast<GlobalVariable>(Object))
      return !Global->isConstant() && !isRuntimeName(Global->getName());
    if (!isa<AllocaInst>(Object))
      return !isa<Constant>(Object);
    const auto [Entry, IsNew] = Escapes.try_emplace(Object);
    if (IsNew)
      Entry->second =
          !isGenerated(*Object) && PointerMayBeCaptured(Object, /*ReturnCaptures=*/true);
    return Entry->second;
  }

  void add(const Event &New) {
    if (New.Address->getType() == Builder.getPtrTy() && mayHaveCopy(New.Address) &&
        (!New.Bytes || New.Bytes->getType()->isIntegerTy()))
      Events.push_back(New);
  }

  /// Variables share the stack with those that came before them.
  void visitVariable(AllocaInst &Variable, Instruction *Start) {
    Event Birth{gangway_host_allocates,
                Variable.getParent() == Start->getParent() && Variable.comesBefore(Start)
                    ? Start
                    : Variable.getNextNode(),
                nullptr,
                &Variable,
                sizeOf(Variable.getAllocatedType()),
                Variable.getArraySize()};
    bool IsMarked = false;
    for (User *Each : Variable.users())
      if (auto *Mark = dyn_cast<IntrinsicInst>(Each);
          Mark && Mark->getIntrinsicID() == Intrinsic::lifetime_start) {
        IsMarked = true;
        Birth.Before = Mark->getNextNode();
        add(Birth);
      }
    if (!IsMarked)
      add(Birth);
  }

  /// The optimiser drops the line of a load that it moves to where the program had none. It also
  /// loads whole vectors to pick every other element.
  void visitLoad(LoadInst &Load) {
    if (!Load.getDebugLoc() || Load.getDebugLoc().getLine() == 0 || keepsOtherBits(Load) ||
        any_of(Load.users(), [](const User *Each) {
          const auto *Shuffle = dyn_cast<ShuffleVectorInst>(Each);
          return Shuffle && !Shuffle->isReverse();
        }))
      return;
    add({isOnlyCopied(Load) ? gangway_host_copies : gangway_host_reads, &Load, &Load,
         Load.getPointerOperand(), sizeOf(Load.getType())});
  }

  void visit(Instruction &I) {
    if (auto *Load = dyn_cast<LoadInst>(&I)) {
      visitLoad(*Load);
    } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
      add({gangway_host_writes, &I, &I, Store->getPointerOperand(),
           sizeOf(Store->getValueOperand()->getType())});
    } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I)) {
      add({gangway_host_writes, &I, &I, I.getOperand(0), sizeOf(I.getOperand(1)->getType())});
    } else if (auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
      const auto *Bytes = dyn_cast<ConstantInt>(Fill->getLength());
      if (auto *Copy = dyn_cast<MemTransferInst>(&I))
        add({Bytes && Bytes->getZExtValue() <= LargestRecord ? gangway_host_copies_record
                                                             : gangway_host_copies,
             &I, &I, Copy->getRawSource(), Fill->getLength()});
      add({gangway_host_writes, &I, &I, Fill->getRawDest(), Fill->getLength()});
    } else if (auto *Call = dyn_cast<CallBase>(&I); Call && !isa<IntrinsicInst>(Call)) {
      visitCall(*Call);
    }
  }

  void visitCall(CallBase &Call) {
    const Function *Callee = Call.getCalledFunction();
    const StringRef Name = Callee ? Callee->getName() : "";
    if (Call.hasFnAttr(Attribute::AllocSize))
      visitAllocation(Call);
    if (isRuntimeName(Name) || (Callee && !Callee->isDeclarationForLinker()))
      return;
    if (isDeallocator(Name) && !Call.arg_empty())
      return add({gangway_host_frees, &Call, &Call, Call.getArgOperand(0)});

    SmallVector<unsigned, 2> Known;
    for (const Operand &Each : LibraryOperands)
      if (Each.Function == Name && Call.arg_size() > std::max(Each.Bytes, Each.Times.value_or(0))) {
        Known.push_back(Each.Address);
        add({Each.Kind, &Call, &Call, Call.getArgOperand(Each.Address),
             Call.getArgOperand(Each.Bytes),
             Each.Times ? Call.getArgOperand(*Each.Times) : nullptr});
      }
    for (unsigned Number = 0; Number < Call.arg_size(); ++Number)
      if (!is_contained(Known, Number) && !Call.onlyReadsMemory(Number))
        add({gangway_host_lends, &Call, nullptr, Call.getArgOperand(Number)});
  }

  void visitAllocation(CallBase &Call) {
    Instruction *After = Call.getNextNode();
    if (auto *Invoke = dyn_cast<InvokeInst>(&Call);
        Invoke && Invoke->getNormalDest()->getSinglePredecessor())
      After = &*Invoke->getNormalDest()->getFirstInsertionPt();
    const auto [Bytes, Times] = Call.getFnAttr(Attribute::AllocSize).getAllocSizeArgs();
    if (After && !Call.isMustTailCall())
      add({gangway_host_allocates, After, nullptr, &Call, Call.getArgOperand(Bytes),
           Times ? Call.getArgOperand(*Times) : nullptr});
  }

  const DataLayout &Layout;
  IRBuilder<> Builder;
  DenseMap<const Value *, bool> Escapes;
};

/// Inserts the calls of the hook into one module.
class Announcer {
public:
  explicit Announcer(ArrayRef<std::string> Folders) : SystemFolders(Folders) {}

  void announceAccesses(Module &M) {
    for (Function &F : M)
      if (F.getSubprogram() && !F.isDeclarationForLinker() && !F.hasFnAttribute(Attribute::Naked) &&
          !isRuntimeName(F.getSubprogram()->getName())) {
        const EventFinder Found(F);
        for (const Event &Each : Found.Events)
          announce(Each, /*IsOutlined=*/Found.Events.size() > MostInlineTests);
      }
  }

  void adaptLibraryCalls(Module &M) {
    redirectCudaRuntime(M);
    makeMpiCudaAware(
        M, [&](gangway_host_event Kind, Instruction &Before, const CallBase &Call, Value &Address) {
          announce({Kind, &Before, &Call, &Address}, /*IsOutlined=*/false);
        });
  }

private:
  bool isSystemHeader(const DILocation &Frame) const {
    SmallString<256> Path = Frame.getFilename();
    sys::path::make_absolute(Frame.getDirectory(), Path);
    return any_of(SystemFolders, [&](StringRef Folder) { return Path.starts_with(Folder); });
  }

  /// The innermost of the inlined frames that is the user's, or else the outermost.
  const DILocation *findUserLine(const Instruction *I) const {
    while (I && (!I->getDebugLoc() || I->getDebugLoc().getLine() == 0))
      I = I->getPrevNode();
    const DILocation *Frame = I ? I->getDebugLoc().get() : nullptr;
    while (Frame && Frame->getInlinedAt() && isSystemHeader(*Frame))
      Frame = Frame->getInlinedAt();
    return Frame;
  }

  /// A launcher may look at the program's data for an estimate.
  static bool isInLauncher(const Instruction *I) {
    for (const DILocation *Frame = I ? I->getDebugLoc().get() : nullptr; Frame;
         Frame = Frame->getInlinedAt())
      if (isRuntimeName(Frame->getScope()->getSubprogram()->getName()))
        return true;
    return false;
  }

  /// The emulated device defines the hook. Where that is not linked, a null pointer stands in.
  static Value *addressOfHook(Module &M, IRBuilder<> &Builder) {
    PointerType *Pointer = Builder.getPtrTy();
    const auto Global = [&](StringRef Name, GlobalValue::LinkageTypes Linkage, Constant *Initial) {
      return M.getOrInsertGlobal(Name, Pointer, [&] {
        return new GlobalVariable(M, Pointer, /*isConstant=*/false, Linkage, Initial, Name);
      });
    };
    Constant *Hook = Global("gangway_host_hook", GlobalValue::ExternalWeakLinkage, nullptr);
    return Builder.CreateSelect(
        Builder.CreateIsNotNull(Hook), Hook,
        Global("gangway.no_hook", GlobalValue::PrivateLinkage, ConstantPointerNull::get(Pointer)));
  }

  static FunctionType *typeOfHook(ArrayRef<Value *> Arguments) {
    return FunctionType::get(Type::getVoidTy(Arguments.front()->getContext()),
                             map_to_vector(Arguments, [](Value *Each) { return Each->getType(); }),
                             false);
  }

  static void callHookIfSet(Instruction &Before, ArrayRef<Value *> Arguments) {
    IRBuilder<> Builder(&Before);
    Value *Hook =
        Builder.CreateLoad(Builder.getPtrTy(), addressOfHook(*Before.getModule(), Builder));
    Builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(Builder.CreateIsNotNull(Hook), &Before, /*Unreachable=*/false,
                                  MDBuilder(Builder.getContext()).createUnlikelyBranchWeights()));
    CallInst *Call = Builder.CreateCall(typeOfHook(Arguments), Hook, Arguments);
    Call->setDoesNotThrow();
    Call->setNoSanitizeMetadata();
  }

  /// It saves every register, so the code around its calls is allocated as if they were not there.
  static Function *helperOf(Module &M, FunctionType *Signature) {
    constexpr StringLiteral Name = "gangway_call_host_hook";
    if (Function *Known = M.getFunction(Name))
      return Known;
    Function *Helper = Function::Create(Signature, GlobalValue::InternalLinkage, Name, M);
    Helper->setCallingConv(CallingConv::PreserveAll);
    Helper->setDoesNotThrow();
    IRBuilder<> Builder(BasicBlock::Create(M.getContext(), "", Helper));
    callHookIfSet(*Builder.CreateRetVoid(),
                  map_to_vector(Helper->args(), [](Value &Each) { return &Each; }));
    return Helper;
  }

  void announce(const Event &What, bool IsOutlined) {
    if (isInLauncher(What.Cited))
      return;
    const DILocation *Line = findUserLine(What.Cited);
    IRBuilder<> Builder(What.Before);
    const auto Widen = [&](Value *Count) {
      return Builder.CreateZExtOrTrunc(Count, Builder.getInt64Ty());
    };
    Value *Bytes = What.Bytes ? Widen(What.Bytes) : Builder.getInt64(0);
    if (What.Times && What.Times->getType()->isIntegerTy())
      Bytes = Builder.CreateMul(Bytes, Widen(What.Times));
    Constant *Null = ConstantPointerNull::get(Builder.getPtrTy()), *File = Null;
    if (Line) {
      Constant *&Name = FileNames[Line->getFilename()];
      File = Name = Name ? Name : Builder.CreateGlobalString(Line->getFilename(), "gangway_file");
    }
    Value *Arguments[] = {What.Address ? What.Address : Null, Bytes, File,
                          Builder.getInt32(Line ? Line->getLine() : 0),
                          Builder.getInt32(What.Kind)};
    if (!IsOutlined)
      return callHookIfSet(*What.Before, Arguments);
    Builder.CreateCall(helperOf(*What.Before->getModule(), typeOfHook(Arguments)), Arguments)
        ->setCallingConv(CallingConv::PreserveAll);
  }

  ArrayRef<std::string> SystemFolders;
  StringMap<Constant *> FileNames;
};

struct HostPass : PassInfoMixin<HostPass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager & /*Analyses*/) const {
    (Announcer(SystemFolders).*Work)(M);
    return PreservedAnalyses::none();
  }

  void (Announcer::*Work)(Module &);
  std::vector<std::string> SystemFolders;
};

} // namespace

void addHostChecks(PassBuilder &Passes, const std::vector<std::string> &SystemFolders) {
  // A program may bring serial stand-ins for MPI, whose calls the optimiser would inline.
  Passes.registerPipelineStartEPCallback(
      [SystemFolders](ModulePassManager &Pipeline, OptimizationLevel) {
        Pipeline.addPass(HostPass{{}, &Announcer::adaptLibraryCalls, SystemFolders});
      });
  Passes.registerOptimizerLastEPCallback(
      [SystemFolders](ModulePassManager &Pipeline, OptimizationLevel, ThinOrFullLTOPhase) {
        Pipeline.addPass(HostPass{{}, &Announcer::announceAccesses, SystemFolders});
      });
}

} // namespace gangway
