#include "Driver/Link/SharedLibraries.h"

#include "Toolchain/Files.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gangway {
namespace {

/// The file that the linker takes for -lName, or for -l:Name.
std::string findLibrary(StringRef Name, ArrayRef<const char *> Arguments) {
  const std::vector<std::string> Files =
      Name.consume_front(":")
          ? std::vector{Name.str()}
          : std::vector{("lib" + Name + ".so").str(), ("lib" + Name + ".a").str()};
  for (StringRef Folder : Arguments)
    if (Folder.consume_front("-L"))
      for (const std::string &File : Files)
        if (std::string Path = joinPath(Folder, File); sys::fs::exists(Path))
          return Path;
  return "";
}

/// A file that cannot be read offers nothing, and the linker will complain of it.
std::vector<LinkRecord> offeredRecords(ArrayRef<const char *> Arguments) {
  std::vector<LinkRecord> Offered;
  for (auto [Number, Argument] : enumerate(Arguments)) {
    StringRef Word = Argument;
    if (Number > 0 && StringRef(Arguments[Number - 1]) == "-o")
      continue;
    const std::string Path = Word.consume_front("-l") ? findLibrary(Word, Arguments) : Word.str();
    file_magic Kind;
    if (!identify_magic(Path, Kind) && Kind == file_magic::elf_shared_object)
      if (auto Records = expectedToOptional(readLinkRecords(Path)))
        append_range(Offered, *Records);
  }
  return Offered;
}

} // namespace

std::vector<LinkRecord> findLibraryRecords(ArrayRef<LinkRecord> Own,
                                           ArrayRef<const char *> Arguments) {
  std::vector<LinkRecord> All = Own.vec();
  if (findMissingImports(All).empty())
    return {};
  const std::vector<LinkRecord> Offered = offeredRecords(Arguments);
  for (size_t Before = 0; std::exchange(Before, All.size()) != All.size();)
    for (const LinkRecord &Candidate : Offered)
      if (Candidate.isEmulated() == Own.front().isEmulated() &&
          any_of(findMissingImports(All), [&](const LinkRecord::Import &Wanted) {
            return is_contained(Candidate.Exports, Wanted.DeviceSymbol);
          }))
        All.push_back(Candidate);
  return ArrayRef(All).drop_front(Own.size()).vec();
}

} // namespace gangway
