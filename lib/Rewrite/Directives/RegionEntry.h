// Prints the functions that the compute constructs of C and C++ call, with their teams.
#pragma once

#include "Launcher/TypeTable.h"
#include "Rewrite/Multicore/Multicore.h"

namespace gangway {

class RegionEntries {
public:
  RegionEntries(const ir::Module &Source, const HostPlan &Planned, const MulticoreWriter &Gangs,
                const DirectiveTable &Table, const TranslationOptions &Chosen)
      : M(Source), Plan(Planned), Teams(Gangs), Directives(Table), Options(Chosen) {}

  /// The function returns 0 if the host is to run the region.
  void print(const Occurrence &Region, llvm::raw_ostream &Out);
  /// What the functions need before them, once all have been printed.
  void printTables(llvm::raw_ostream &Out) const;

private:
  std::string describeTeams(const Occurrence &Region, bool IsReplay);

  const ir::Module &M;
  const HostPlan &Plan;
  const MulticoreWriter &Teams;
  const DirectiveTable &Directives;
  const TranslationOptions &Options;
  TypeTable Types;
};

} // namespace gangway
