#include "Driver/Messages.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/WithColor.h"
#include <cerrno>

using namespace llvm;

namespace gangway {

StringRef programName() { return program_invocation_short_name; }

bool isCalledNvc() {
  return is_contained({"nvc", "nvc++", "pgcc", "pgc++", "pgCC", "nvfortran", "pgfortran", "pgf90"},
                      programName());
}

void reportError(const Twine &Message) {
  WithColor::error(errs(), programName()) << Message << '\n';
}

void reportWarning(const Twine &Message) {
  WithColor::warning(errs(), programName()) << Message << '\n';
}

void reportNote(const Twine &Message) { WithColor::note(errs(), programName()) << Message << '\n'; }

bool failed(Error Problem) {
  if (!Problem)
    return false;
  handleAllErrors(std::move(Problem),
                  [](const ErrorInfoBase &Info) { reportError(Info.message()); });
  return true;
}

} // namespace gangway
