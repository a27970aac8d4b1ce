// Runs gfortran, which compiles all host code, so that the user's modules and libraries suit it.
#pragma once

#include "Driver/Build.h"
#include "Driver/Fortran/FortranFlags.h"
#include "Fortran/Source/Program.h"

namespace gangway {

class Gfortran {
public:
  /// GANGWAY_GFORTRAN may name it.
  static llvm::Expected<std::string> find();

  Gfortran(std::string Program, const FortranFlags &Given, Build &Within)
      : Path(std::move(Program)), Flags(Given), Session(Within) {}

  /// With exactly these words. It prints its own messages.
  bool run(llvm::ArrayRef<std::string> Words) const;
  /// Runs it with the flags that list dependencies too, for the object Output. The list then names
  /// no file of the workspace, and has those of Scratch where the user's modules go.
  bool runListing(std::vector<std::string> Words, llvm::StringRef Output,
                  llvm::StringRef Scratch = "") const;
  /// Where it keeps a library or a folder of its own.
  std::string locate(llvm::StringRef Name) const;

  /// The user's flags for Source, to which a goal and an input are to be added. Modules are written
  /// to ModuleFolder if that is given.
  std::vector<std::string> flagsFor(const FortranSource &Source, bool Preprocesses,
                                    std::optional<std::string> ModuleFolder = std::nullopt) const;
  /// The path to give it for Source. nvfortran takes an indented `#if` and gfortran does not, so
  /// that may be the path of a copy without the indents.
  std::string inputFor(const FortranSource &Source) const;

  /// Returns nothing after printing errors.
  std::optional<fortran::SourceText> read(const FortranSource &Source) const;
  fortran::SearchPaths searchPaths(const FortranSource &Source,
                                   const fortran::Vocabulary &Used) const;

  /// Compiles a file of include/gangway/fortran, so that its modules can be used.
  bool provide(llvm::StringRef Name);

private:
  std::string ownModules() const;

  std::string Path;
  const FortranFlags &Flags;
  Build &Session;
  llvm::StringSet<> Provided;
  mutable llvm::StringMap<std::string> Inputs; ///< By the source's own path.
};

} // namespace gangway
