// Fuzzes the command line of each program. The input is its words, between spaces.
#include "Driver/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using gangway::Tool;

/// LLVM's inline allocators poison memory, which its libraries, built without ASan, then reuse.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char *__asan_default_options() { return "allow_user_poisoning=0"; }

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const StringRef Line(Data, Size);
  // A response file would be read from the disk.
  if (Line.contains('@'))
    return -1;
  // Each word has a block of its own, so that ASan sees a read past its end.
  std::vector<std::vector<char>> Storage;
  std::vector<const char *> Words;
  for (const StringRef Word : split(Line, ' ')) {
    std::vector<char> &Copy = Storage.emplace_back(Word.size() + 1);
    copy(Word, Copy.begin());
    Words.push_back(Copy.data());
  }
  for (const Tool Program : {Tool::CCompiler, Tool::Translator}) {
    const uint64_t Printed = errs().tell();
    if (!gangway::parseOptions(Program, Words) && errs().tell() == Printed)
      report_fatal_error("a command line was refused in silence");
  }
  return 0;
}
