#include "Driver/Compile/DeviceJob.h"

#include "Driver/Compile/Overflows.h"
#include "Driver/Installation.h"
#include "Toolchain/Embed.h"
#include "Toolchain/Emulate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gangway {
namespace {

bool needsLinkRecord(const GpuOptions &Choices, const DeviceSymbols &Symbols) {
  return Choices.Relocatable && !(Symbols.Imports.empty() && Symbols.Exports.empty());
}

class DeviceJob {
public:
  DeviceJob(Build &Session, StringRef Source, const Translation &Translated, const Triple &Host,
            std::vector<KernelReport> &Reports)
      : Session(Session), Choices(Session.Given.Gpu), Source(Source), Translated(Translated),
        Host(Host), Reports(Reports), Name((sys::path::stem(Source) + ".gpu").str()),
        TextFile(Session.Files.path(Name + ".cu")) {
    for (const ConstructSummary &Construct : Translated.Summaries)
      append_range(Kernels, Construct.Kernels);
  }

  Expected<BitcodeFiles> run() {
    if (!Choices.Relocatable && !Translated.Symbols.Imports.empty())
      return createStringError(formatv("{0} calls '{1}' in another file, which -gpu=nordc forbids",
                                       Translated.Symbols.Imports[0].Caller,
                                       Translated.Symbols.Imports[0].Name));
    if (Error Problem = joinErrors(writeFile(TextFile, Translated.DeviceText),
                                   keep(Name + ".cu", Translated.DeviceText)))
      return Problem;
    if (Error Problem = Session.Given.Translation.TargetEmulator ? forEmulator() : forGpu())
      return Problem;
    if (Session.Given.sharesHeap())
      if (Error Problem = addBitcode(embedMarker(Host, SharedHeapSymbol)))
        return Problem;
    return Bitcode;
  }

private:
  Error forEmulator() {
    const EmulatorJob Job{Session.Clang, includeFolder(), TextFile,
                          Session.Files.path(Name + ".bc")};
    if (Error Problem = compileForEmulator(Job))
      return explain(std::move(Problem));
    Bitcode.push_back({Job.Output});
    return addBitcode(embedForEmulator(Host, startRecord()));
  }

  Error forGpu() {
    Expected<const Architectures &> Targets = Session.architectures();
    if (!Targets)
      return Targets.takeError();
    const GpuTools &Tools = cantFail(Session.gpuTools());
    const GpuJob Job{Translated.DeviceText, Name, includeFolder(), *Targets, Choices.Code};

    // Code with imports runs only after the device link. Code with exports alone also runs without.
    GpuCode Code;
    if (Translated.Symbols.Imports.empty())
      if (Error Problem = compileForGpu(Tools, Job, Session.Files).moveInto(Code))
        return explain(std::move(Problem));
    std::optional<LinkRecord> Record = startRecord();
    if (Record)
      if (Error Problem = addLtoIR(Tools, Job, *Record))
        return explain(std::move(Problem));

    Reports = describeKernels(Kernels, Code.Kernels);
    for (const GpuBinary &Binary : Code.Binaries)
      if (Error Problem = keep(
              formatv("{0}.sm_{1}.{2}", Name, Binary.Architecture, Binary.IsPtx ? "ptx" : "cubin"),
              Binary.Data))
        return Problem;
    return addBitcode(embedForGpu(Host, "gangway_image_" + Translated.Id, Code.Binaries, Record));
  }

  std::optional<LinkRecord> startRecord() const {
    if (!needsLinkRecord(Choices, Translated.Symbols))
      return std::nullopt;
    LinkRecord Record{Source.str(), {}, Translated.Symbols.Exports};
    for (const DeviceSymbols::Import &Import : Translated.Symbols.Imports)
      Record.Imports.push_back({Import.DeviceSymbol, Import.Name, Import.Caller});
    return Record;
  }

  Error addLtoIR(const GpuTools &Tools, const GpuJob &Job, LinkRecord &Record) const {
    Record.Suffix = "_" + utohexstr(xxh3_64bits(Translated.Id + Job.Text), /*LowerCase=*/true);
    Record.Kernels = Kernels;
    Record.Targets = Job.Targets;
    Record.Options = Job.Options;
    return compileForDeviceLink(Tools, Job, Translated.Symbols.Local, Record.Suffix)
        .moveInto(Record.LtoIR);
  }

  Error addBitcode(StringRef Contents) {
    Bitcode.push_back({Session.Files.path(Name + "." + Twine(Bitcode.size()) + ".bc")});
    return writeFile(Bitcode.back().Filename, Contents);
  }

  Error keep(const std::string &File, StringRef Contents) const {
    return Choices.KeepFiles ? writeFile(File, Contents) : Error::success();
  }

  Error explain(Error Problem) {
    const std::string Log = toString(std::move(Problem));
    if (const std::optional<std::string> Overflow = describeOverflow(Log, Kernels))
      return createStringError(*Overflow);
    return createStringError(
        formatv("the device code generated for '{0}' does not compile. This is a bug in Gangway; "
                "please report it with the files in {1}\n{2}",
                Source, Session.Files.keep(), Log));
  }

  Build &Session;
  const GpuOptions &Choices;
  StringRef Source;
  const Translation &Translated;
  const Triple &Host;
  std::vector<KernelReport> &Reports;
  std::string Name; ///< Not the source's bare stem: the user may have a .cu file of that name.
  std::string TextFile;
  std::vector<KernelSummary> Kernels;
  BitcodeFiles Bitcode;
};

} // namespace

BitcodeContents contentsOfDeviceCode(const Build &Session, const Translation &Translated) {
  const Options &Given = Session.Given;
  return Given.Translation.TargetEmulator || Given.sharesHeap() ||
                 needsLinkRecord(Given.Gpu, Translated.Symbols)
             ? BitcodeContents::LinkerHints
             : BitcodeContents::Data;
}

Expected<BitcodeFiles> compileDeviceText(Build &Session, StringRef Source,
                                         const Translation &Translated, const Triple &Host,
                                         std::vector<KernelReport> &Reports) {
  if (Translated.DeviceText.empty() || !Session.Given.Translation.hasDeviceCode())
    return BitcodeFiles();
  return DeviceJob(Session, Source, Translated, Host, Reports).run();
}

} // namespace gangway
