// For -acc=multicore: gives the gang loops of a region to OpenMP, following the region's plan.
//
//   !$acc parallel loop reduction(+:s)     !$omp parallel do num_threads(gangway_f_threads(0))
//   do i = 1, n; t = a(i); ...             !$omp& reduction(+:s) firstprivate(t)
//
// The thread that met the construct runs the rest of it.
#pragma once

#include "Fortran/Text/Brackets.h"
#include "Fortran/Text/HostText.h"
#include "Launcher/TypeTable.h"

namespace gangway::fortran {

class MulticoreWriter {
public:
  /// Makes every atomic construct of the file one of OpenMP's, if the options ask for cores.
  MulticoreWriter(const HostTextRequest &Asked, BracketWriter &Target);

  /// Returns the lines of C that describe the teams of the region to its launcher.
  std::string addRegion(const HostSite &Site);

  std::vector<ConstructSummary> Summaries;
  TypeTable Types;

private:
  const HostTextRequest &Request;
  const Program &Read;
  BracketWriter &Text;
};

} // namespace gangway::fortran
