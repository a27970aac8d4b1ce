#include "Toolchain/Embed.h"

#include "gangway/abi.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace gangway {
namespace {

constexpr StringLiteral LinkedImageSymbol = "gangway_linked_image";

class ImageModule {
public:
  explicit ImageModule(const Triple &Target) : M("gangway-image", Context) {
    M.setTargetTriple(Target);
    M.setDataLayout(Target.computeDataLayout());
  }

  Module &module() { return M; }

  /// With a Suffix, the image gives way to the linked one if the program has that.
  void addImage(StringRef Symbol, ArrayRef<GpuBinary> Binaries, StringRef Suffix) {
    Constant *Null = ConstantPointerNull::get(PointerType::getUnqual(Context));
    Constant *Fields[] = {
        integer(32, GANGWAY_ABI_VERSION),
        integer(32, GANGWAY_IMAGE_BINARIES),
        integer(32, Binaries.size()),
        Binaries.empty() ? Null : binaryTable(Binaries),
        Suffix.empty() ? Null : declare(LinkedImageSymbol, GlobalValue::ExternalWeakLinkage),
        Suffix.empty() ? Null : bytes(Suffix),
        /*symbols=*/Null,
        /*resolve=*/Null};
    GlobalVariable *Image = define(ConstantStruct::getAnon(Fields), Symbol);
    Image->setLinkage(GlobalValue::ExternalLinkage);
    Image->setVisibility(GlobalValue::HiddenVisibility);
  }

  void addRecord(const LinkRecord &Record) {
    GlobalVariable *Data = bytes(serialize(Record));
    Data->setSection(LinkRecordSection);
    appendToUsed(M, Data);

    // The host linker takes an archive's member only for a symbol that is wanted, and host code
    // may not call the routine. So each export has a marker, and each import wants it.
    for (const std::string &Symbol : Record.Exports)
      addMarker(markerFor(Symbol));
    if (!Record.Exports.empty() && !Record.isEmulated())
      addMarker(versionOf(Record));
    for (const LinkRecord::Import &Import : Record.Imports)
      want(markerFor(Import.DeviceSymbol));
    if (!Record.Imports.empty() && !Record.isEmulated())
      appendToUsed(M,
                   define(declare(DeviceLinkSymbol, GlobalValue::ExternalLinkage), "gangway.link"));
  }

  /// Has the dynamic loader insist on a library that holds this very Record.
  void requireVersion(const LinkRecord &Record) {
    auto *Version =
        cast<GlobalVariable>(M.getOrInsertGlobal(versionOf(Record), Type::getInt8Ty(Context)));
    appendToUsed(M, define(Version, "gangway.version"));
  }

  void addMarker(StringRef Symbol) {
    GlobalVariable *Marker = define(integer(8, 0), Symbol);
    Marker->setLinkage(GlobalValue::WeakAnyLinkage);
    appendToUsed(M, Marker);
  }

  /// Has the linker look for Symbol in archives, with no error if it is not found.
  void want(StringRef Symbol) { M.appendModuleInlineAsm((".globl \"" + Symbol + "\"").str()); }

  std::string bitcode() const {
    std::string Result;
    raw_string_ostream Out(Result);
    WriteBitcodeToFile(M, Out);
    return Result;
  }

private:
  /// The loader's complaint about this name says what to do.
  static std::string versionOf(const LinkRecord &Record) {
    return "device_code_of_a_shared_library_has_changed_so_link_again" + Record.Suffix;
  }

  static std::string markerFor(StringRef Symbol) { return ("gangway_routine." + Symbol).str(); }

  Constant *integer(unsigned Bits, uint64_t Value) {
    return ConstantInt::get(IntegerType::get(Context, Bits), Value);
  }

  GlobalVariable *define(Constant *Value, const Twine &Name) {
    auto *Variable = new GlobalVariable(M, Value->getType(), /*isConstant=*/true,
                                        GlobalValue::PrivateLinkage, Value, Name);
    Variable->setAlignment(Align(8));
    return Variable;
  }

  /// Followed by a zero.
  GlobalVariable *bytes(StringRef Data) {
    return define(ConstantDataArray::getString(Context, Data), "gangway.bytes");
  }

  Constant *binaryTable(ArrayRef<GpuBinary> Binaries) {
    std::vector<Constant *> Rows;
    for (const GpuBinary &Binary : Binaries)
      Rows.push_back(ConstantStruct::getAnon(
          {integer(32, Binary.Architecture), integer(32, Binary.IsPtx), bytes(Binary.Data),
           integer(64, Binary.Data.size() + (Binary.IsPtx ? 1 : 0))}));
    return define(ConstantArray::get(ArrayType::get(Rows.front()->getType(), Rows.size()), Rows),
                  "gangway.binaries");
  }

  /// Hidden, because each shared library has a device link of its own.
  Constant *declare(StringRef Symbol, GlobalValue::LinkageTypes Linkage) {
    auto *Variable = new GlobalVariable(M, Type::getInt8Ty(Context), /*isConstant=*/true, Linkage,
                                        nullptr, Symbol);
    Variable->setVisibility(GlobalValue::HiddenVisibility);
    return Variable;
  }

  LLVMContext Context;
  Module M;
};

} // namespace

std::string embedForGpu(const Triple &Target, StringRef Symbol, ArrayRef<GpuBinary> Binaries,
                        const std::optional<LinkRecord> &Record) {
  ImageModule Image(Target);
  Image.addImage(Symbol, Binaries, Record ? Record->Suffix : "");
  if (Record)
    Image.addRecord(*Record);
  return Image.bitcode();
}

std::string embedForEmulator(const Triple &Target, const std::optional<LinkRecord> &Record) {
  ImageModule Image(Target);
  Image.want(EmulatorSymbol);
  if (Record)
    Image.addRecord(*Record);
  return Image.bitcode();
}

std::string embedMarker(const Triple &Target, StringRef Symbol) {
  ImageModule Image(Target);
  Image.addMarker(Symbol);
  return Image.bitcode();
}

Expected<std::string> embedLinkedImage(const Triple &Target, ArrayRef<GpuBinary> Binaries,
                                       ArrayRef<LinkRecord> Borrowed) {
  std::string Problem;
  const llvm::Target *Backend = TargetRegistry::lookupTarget(Target, Problem);
  if (!Backend)
    return createStringError(Problem);
  const std::unique_ptr<TargetMachine> Machine(
      Backend->createTargetMachine(Target, "", "", TargetOptions(), Reloc::PIC_));

  ImageModule Image(Target);
  Image.addImage(LinkedImageSymbol, Binaries, "");
  for (const LinkRecord &Record : Borrowed)
    Image.requireVersion(Record);
  SmallString<0> Object;
  raw_svector_ostream Out(Object);
  legacy::PassManager Passes;
  if (Machine->addPassesToEmitFile(Passes, Out, nullptr, CodeGenFileType::ObjectFile))
    return createStringError("LLVM cannot write object files for " + Target.str());
  Passes.run(Image.module());
  return std::string(Object);
}

} // namespace gangway
