#include "Driver/Link/LinkJob.h"

#include "Driver/Compile/Overflows.h"
#include "Driver/Link/SharedLibraries.h"
#include "Driver/Messages.h"
#include "Toolchain/DeviceLink.h"
#include "Toolchain/Embed.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace gangway {

namespace driver = clang::driver;

namespace {

/// Returns whether every import is defined.
bool checkImports(ArrayRef<LinkRecord> Records, ArrayRef<std::string> CudaFiles) {
  // nvJitLink knows what those define, and does the checking.
  if (!CudaFiles.empty())
    return true;
  const std::vector<LinkRecord::Import> Missing = findMissingImports(Records);
  for (const LinkRecord::Import &Import : Missing)
    reportError(
        formatv("undefined device function '{0}', called from {1}", Import.Name, Import.Caller));
  if (!Missing.empty())
    reportNote("its definition needs a 'routine' directive and the same -acc target, in an object "
               "or library of this link");
  return Missing.empty();
}

/// After a failed link: the linker names a missing device function by a symbol of ours, or not at
/// all. A link that ignores what is undefined still yields the records.
void explainFailure(Build &Session, const driver::Command &Link, ArrayRef<std::string> CudaFiles) {
  const std::string Output = Session.Files.path("incomplete");
  std::vector<std::string> Command = {Link.getExecutable()};
  append_range(Command, Link.getArguments());
  append_values(Command, "--unresolved-symbols=ignore-all", "--noinhibit-exec", "-o", Output);
  if (errorToBool(runCapturing(Command, Session.Files.path("incomplete.log")).takeError()))
    return;
  if (auto Records = expectedToOptional(readLinkRecords(Output))) {
    append_range(*Records, findLibraryRecords(*Records, Link.getArguments()));
    checkImports(*Records, CudaFiles);
  }
}

Error explainDeviceLink(const std::string &Log, ArrayRef<LinkRecord> Records) {
  for (const LinkRecord &Record : Records)
    if (const auto Overflow = describeOverflow(Log, Record.Kernels, Record.Suffix))
      return createStringError(*Overflow);
  return createStringError(Log);
}

Error writeLinkedImage(Build &Session, ArrayRef<LinkRecord> Records, ArrayRef<LinkRecord> Borrowed,
                       ArrayRef<std::string> CudaFiles, const Triple &Host, StringRef Object) {
  Expected<const GpuTools &> Tools = Session.gpuTools();
  if (!Tools)
    return Tools.takeError();
  Expected<GpuCode> Code = linkDeviceCode(*Tools, Records, CudaFiles);
  if (!Code)
    return explainDeviceLink(toString(Code.takeError()), Records);
  std::vector<KernelReport> Kernels;
  for (const LinkRecord &Record : Records)
    append_range(Kernels, describeKernels(Record.Kernels, Code->Kernels, Record.Suffix));
  Session.recordLinked(Kernels);
  Expected<std::string> Contents = embedLinkedImage(Host, Code->Binaries, Borrowed);
  return Contents ? writeFile(Object, *Contents) : Contents.takeError();
}

} // namespace

bool runJob(Build &Session, const driver::Compilation &Jobs, driver::Command Job) {
  if (Job.getResponseFileSupport().ResponseKind != driver::ResponseFileSupport::RF_None &&
      !sys::commandLineFitsWithinSystemLimits(Job.getExecutable(), Job.getArguments()))
    Job.setResponseFile(Jobs.getArgs().MakeArgString(Session.Files.path("arguments")));
  const driver::Command *Failing = nullptr;
  const int Status = Jobs.ExecuteCommand(Job, Failing);
  if (Status != 0 && (Status != 1 || !Job.getCreator().hasGoodDiagnostics()))
    reportError(
        formatv("the {0} failed (use -v to see its command)", Job.getCreator().getShortName()));
  return Status == 0;
}

bool linkProgram(Build &Session, const driver::Compilation &Jobs, const driver::Command &Link,
                 ArrayRef<std::string> CudaFiles) {
  if (!runJob(Session, Jobs, Link)) {
    explainFailure(Session, Link, CudaFiles);
    return false;
  }
  const std::string &Output = Link.getOutputFilenames().front();
  if (!sys::fs::is_regular_file(Output))
    return true;
  std::vector<LinkRecord> Records;
  if (failed(readLinkRecords(Output).moveInto(Records)))
    return false;
  const std::vector<LinkRecord> Borrowed = findLibraryRecords(Records, Link.getArguments());
  append_range(Records, Borrowed);
  if (!checkImports(Records, CudaFiles))
    return false;
  erase_if(Records, [](const LinkRecord &Record) { return Record.isEmulated(); });
  if (all_of(Records, [](const LinkRecord &Record) { return Record.Imports.empty(); }))
    return true;

  const std::string Image = Session.Files.path("device-link.o");
  if (failed(writeLinkedImage(Session, Records, Borrowed, CudaFiles,
                              Jobs.getDefaultToolChain().getTriple(), Image)))
    return false;
  opt::ArgStringList Arguments = Link.getArguments();
  // It comes before the libraries, since a linker may drop one that nothing has asked for yet.
  Arguments.insert(find(Arguments, StringRef("-o")), Image.c_str());
  driver::Command Again = Link;
  Again.replaceArguments(std::move(Arguments));
  return runJob(Session, Jobs, Again);
}

} // namespace gangway
