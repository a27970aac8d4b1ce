// Translates a Fortran file: Flang's front end, the shared pipeline, then the host's text.
#pragma once

#include "Fortran/Source/Program.h"
#include "Fortran/Text/HostText.h"
#include "Pipeline/DumpStage.h"
#include "Pipeline/Symbols.h"

namespace gangway::fortran {

struct Request {
  const SourceText &Source;
  const SearchPaths &Paths;
  Workspace &Files;
  const TranslationOptions &Options;
  DumpStage Dump = DumpStage::None;
  bool IsForPeople = false; ///< The texts are to be read, and built by hand.
  bool Advises = false;
  bool OffloadsConcurrentLoops = false; ///< -stdpar
  bool CopiesDeeply = false;            ///< -gpu=deepcopy
  bool IgnoresWarnings = false, WarningsAreErrors = false;
};

struct Result {
  std::string Id;
  HostText Host;
  std::string DeviceText;
  DeviceSymbols Symbols;
  std::vector<ConstructSummary> Summaries; ///< In source order.
};

/// Writes warnings and errors to Messages, and returns nothing after errors.
std::optional<Result> translate(const Request &Asked, llvm::raw_ostream &Messages);

} // namespace gangway::fortran
