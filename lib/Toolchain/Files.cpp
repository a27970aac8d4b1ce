#include "Toolchain/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <unistd.h>

using namespace llvm;

namespace gangway {
namespace {

std::atomic<const char *> FolderToRemove;

// LLVM has removed the registered files by now, but it never removes a folder.
void removeFolderAndStop() {
  if (const char *Folder = FolderToRemove.load())
    rmdir(Folder);
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

} // namespace

std::string joinPath(const Twine &Folder, const Twine &Name) {
  SmallString<128> Path;
  sys::path::append(Path, Folder, Name);
  return std::string(Path);
}

Expected<std::string> readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Error writeFile(StringRef Path, StringRef Contents) {
  return writeToOutput(Path, [&](raw_ostream &Out) {
    Out << Contents;
    return Error::success();
  });
}

Expected<std::string> runCapturing(ArrayRef<std::string> Command, StringRef Log) {
  // A redirection does not truncate.
  if (std::error_code Code = sys::fs::remove(Log))
    return createFileError(Log, Code);
  const SmallVector<StringRef> Words(Command.begin(), Command.end());
  const std::optional<StringRef> Redirects[] = {StringRef(), Log, Log};
  std::string Problem;
  const int Status =
      sys::ExecuteAndWait(Words.front(), Words, std::nullopt, Redirects, 0, 0, &Problem);
  if (Status < 0)
    return createStringError(Words.front() + " failed: " + Problem);
  Expected<std::string> Output = readFile(Log);
  if (Output && Status != 0)
    return createStringError(StringRef(*Output).rtrim());
  return Output;
}

Workspace::~Workspace() {
  FolderToRemove = nullptr;
  if (!Folder.empty() && !IsKept)
    std::ignore = sys::fs::remove_directories(Folder);
}

const std::string &Workspace::folder() {
  const std::lock_guard Guard(Lock);
  if (!Folder.empty())
    return Folder;
  SmallString<128> Parent;
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Parent);
  Folder = joinPath(Parent, "gangway-XXXXXX");
  // LLVM's createUniqueDirectory lets the group in.
  if (!mkdtemp(Folder.data()))
    reportFatalUsageError(Twine("cannot create a temporary folder in '") + Parent +
                          "': " + errnoAsErrorCode().message() + "; set TMPDIR");
  FolderToRemove = Folder.c_str();
  sys::SetInterruptFunction(removeFolderAndStop);
  return Folder;
}

std::string Workspace::path(const Twine &Name) {
  std::string Path = joinPath(folder(), Name);
  sys::RemoveFileOnSignal(Path);
  return Path;
}

std::string Workspace::keep() {
  IsKept = true;
  return folder();
}

} // namespace gangway
