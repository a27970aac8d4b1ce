// The command line of gangway-cc, gangway-c++ and gangway-translate: nvc's flags and our own become
// fields, and the rest is kept for Clang's driver.
#pragma once

#include "Driver/Compile/Translate.h"
#include "Report/Report.h"
#include "Toolchain/GpuOptions.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Allocator.h"

namespace gangway {

enum class Tool { CCompiler, CxxCompiler, FortranCompiler, Translator };

enum class LinkOutput { None, Executable, SharedLibrary, Object };

struct Options {
  Tool Program = Tool::CCompiler;
  std::vector<std::string> Words; ///< As given, with response files expanded.
  bool ShowHelp = false;
  bool ShowVersion = false;

  bool Directives = false; ///< -acc, or a flag that implies it.
  TranslationOptions Translation;
  MemoryMode Allocator = MemoryMode::Separate; ///< The mode, were it not for -gpu=unified.
  GpuOptions Gpu;

  Feedback Information;
  std::string ReportFile;

  bool UsesCuda = false;                  ///< -cuda
  std::vector<std::string> CudaLibraries; ///< As -l takes them.
  std::string CudaHome;                   ///< The word CUDA_HOME=DIR.
  bool SharedRuntime = false;

  /// For gangway-translate.
  DumpStage Dump = DumpStage::None;
  std::optional<std::string> OutputFolder;
  std::optional<std::string> Database; ///< -p
  bool Verify = false;
  bool PrintBuildFlags = false;

  std::vector<std::string> ClangArguments;
  /// What ClangArguments ask for.
  std::vector<std::string> Inputs;
  std::vector<std::string> Libraries, LibraryFolders;
  LinkOutput Link = LinkOutput::None;
  /// It links only sources that it compiles, and says nothing to the linker but -l and -L.
  bool IsPlainLink = true;
  bool Debugs = false; ///< -g
  bool WarningsAreErrors = false;

  /// Whether malloc and new must give memory that the device can use.
  bool sharesHeap() const {
    return Translation.Memory != MemoryMode::Separate && Translation.Memory != MemoryMode::Unified;
  }

  bool linksProgram() const {
    return Link == LinkOutput::Executable || Link == LinkOutput::SharedLibrary;
  }
};

/// By its name, as gfortran judges.
bool isFortranFile(llvm::StringRef File);

/// Replaces each `@file` by its words, which Storage then holds, and drops empty words.
llvm::Error expandResponseFiles(llvm::SmallVectorImpl<const char *> &Words,
                                llvm::BumpPtrAllocator &Storage);

/// Arguments does not include the program's name. Returns nothing after printing errors.
std::optional<Options> parseOptions(Tool Program, llvm::ArrayRef<const char *> Arguments);

/// Serves --help and --version, and returns whether one was given.
bool printHelpOrVersion(const Options &Given);

} // namespace gangway
