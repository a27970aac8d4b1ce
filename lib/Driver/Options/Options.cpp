// Clang's option table is consulted word by word, so that `-o -acc` or `-Xlinker -V` is never
// mistaken for one of our flags.
#include "Driver/Options/Options.h"

#include "Driver/Installation.h"
#include "Driver/Messages.h"
#include "Driver/Options/NvcFlags.h"
#include "Driver/Options/SubOptions.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::options;
namespace types = clang::driver::types;

namespace gangway {
namespace {

constexpr StringLiteral CompilerUse = R"( [flags] FILE...

Compiles and links C or C++ with OpenACC. Takes the flags of GCC, Clang and nvc.
)";

constexpr StringLiteral FortranUse = R"( [flags] FILE...

Compiles and links Fortran with OpenACC. Takes the flags of gfortran and nvfortran.
)";

constexpr StringLiteral CompilerHelp = R"(
  -acc, -fopenacc      run on a GPU if there is one, and otherwise on the host
  -acc=TARGET,...      gpu, host, or emulate (a GPU emulated on the CPU)
  -gpu=ccXY            compile for an architecture; also ccall, ccall-major, ccnative
  -gpu=ptxinfo         print each kernel's registers, memory and occupancy
  -gpu=maxregcount:N   give a thread at most N registers
  -gpu=keep            keep the generated host, CUDA, PTX and cubin files
  -gpu=...             fastmath, nofma, flushz, lineinfo, debug, mem:managed
  -Minfo=accel         print data actions and schedules; -Minfo=all adds reasons and advice
  --report=FILE.json   write all of that as JSON
  -Msafeptr            assume that pointers do not overlap
  -cuda, -cudalib=LIB  use CUDA's runtime, and cublas, cufft, curand, ...
  -mp                  enable OpenMP on the host
  -shared-libgangway   link the shared runtime instead of the static one

Without -acc, directives are ignored. docs/commands.md lists every flag.
)";

constexpr StringLiteral TranslatorHelp = R"( FILE... -o DIR [flags]

Translates C or C++ with OpenACC to DIR/NAME.host.c (or .host.cpp) and DIR/NAME.cu. Build them with

  nvcc DIR/NAME.cu DIR/NAME.host.c $(gangway-translate --print-build-flags)

  -o DIR               where to write
  -p DATABASE          take each file's flags from a compile_commands.json, or its folder
  --dump=STAGE         print directives, ir or plan; needs no -o
  --verify             check the file's expected-error comments; needs no -o
  --print-build-flags  print the flags that the output needs from nvcc
  -Minfo=accel         print data actions and schedules; -Minfo=all adds reasons and advice

Flags such as -I, -D and -acc= are those of gangway-cc. docs/commands.md lists them.
)";

Error unknownFlag(StringRef Word, Tool Program) {
  std::vector<StringRef> Names = flagNames(Program);
  std::string Nearest;
  if (clang::getDriverOptTable().findNearest(Word, Nearest, opt::Visibility(ClangOption)) <= 1)
    Names.push_back(StringRef(Nearest).split('=').first);
  return createStringError("unknown flag '" + Word + "'" + suggest(Word.split('=').first, Names));
}

class Parser {
public:
  Parser(Tool Program, ArrayRef<const char *> Words)
      : Words(Words), Table(Words.begin(), Words.end()) {
    Result.Program = Program;
    Result.Words.assign(Words.begin(), Words.end());
    Result.Directives = Program == Tool::Translator;
    Result.Translation.TargetHost = true;
  }

  std::optional<Options> run() {
    bool Failed = false;
    while (Index < Words.size())
      Failed |= failed(parseNext());
    if (failed(checkCombination()) || Failed)
      return std::nullopt;
    if (IsUnoptimized)
      Result.Translation.Unroll = false;
    if (HasLinkerInput && !StopsBeforeLink && Result.Program != Tool::Translator)
      Result.Link = Output;
    return std::move(Result);
  }

private:
  Error checkCombination() const {
    if (Result.Translation.TargetEmulator && Result.Translation.TargetGpu)
      return createStringError("the targets 'emulate' and 'gpu' exclude each other");
    if (Result.Directives && !Module.empty())
      return createStringError(
          "'" + Module +
          "' is a C++ module, where directives are not supported; compile it with -noacc");
    return Error::success();
  }

  Error parseNext() {
    const unsigned Start = Index;
    Expected<unsigned> Taken = applyFlag(Words.drop_front(Start), Result);
    if (!Taken || *Taken > 0) {
      Index += Taken ? *Taken : 1;
      return Taken.takeError();
    }
    const std::unique_ptr<opt::Arg> Parsed =
        clang::getDriverOptTable().ParseOneArg(Table, Index, opt::Visibility(ClangOption));
    if (!Parsed)
      return createStringError(Twine("'") + Words[Start] + "' needs a value");
    if (Parsed->getOption().matches(OPT_UNKNOWN))
      return unknownFlag(Words[Start], Result.Program);
    // CMake gives nvc -s for compiling too, where Clang would warn that it is unused.
    if (Parsed->getOption().matches(OPT_s))
      append_values(Result.ClangArguments, "--start-no-unused-arguments", "-s",
                    "--end-no-unused-arguments");
    else
      append_range(Result.ClangArguments, Words.slice(Start, Index - Start));
    if (Parsed->getOption().matches(OPT_INPUT))
      return addInput(Parsed->getValue());
    observe(*Parsed);
    return Error::success();
  }

  Error addInput(StringRef File) {
    const std::string Extension = sys::path::extension(File).substr(1).str();
    const types::ID Type = Language.value_or(types::lookupTypeForExtension(Extension));
    if (Language ? Type == types::TY_Fortran || Type == types::TY_PP_Fortran : isFortranFile(File))
      return createStringError("'" + File + "' is Fortran; compile it with gangway-fc");
    if (Type == types::TY_CUDA)
      return createStringError("'" + File +
                               "' is CUDA; compile it with nvcc, and link the "
                               "object with -cuda");
    if (Type == types::TY_CXXModule)
      Module = File;
    Result.Inputs.push_back(File.str());
    Result.IsPlainLink &= Type == types::TY_C || Type == types::TY_CXX;
    HasLinkerInput |= Type == types::TY_INVALID || !types::onlyPrecompileType(Type);
    return Error::success();
  }

  void observe(const opt::Arg &Flag) {
    auto Is = [&](auto... Ids) { return (Flag.getOption().matches(Ids) || ...); };
    HasLinkerInput |= Is(OPT_l, OPT_Wl_COMMA, OPT_Xlinker);
    if (!Is(OPT_l, OPT_L) && (Flag.getOption().hasFlag(LinkerInput) ||
                              Is(OPT_Link_Group, OPT_fuse_ld_EQ, OPT_B, OPT_static)))
      Result.IsPlainLink = false;
    if (Is(OPT_c, OPT_S, OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only))
      StopsBeforeLink = true;
    else if (Is(OPT_shared))
      Output = LinkOutput::SharedLibrary;
    else if (Is(OPT_r))
      Output = LinkOutput::Object;
    else if (Is(OPT_l))
      Result.Libraries.emplace_back(Flag.getValue());
    else if (Is(OPT_L))
      Result.LibraryFolders.emplace_back(Flag.getValue());
    else if (Is(OPT_O_Group))
      IsUnoptimized = Is(OPT_O0);
    else if (Is(OPT_g_Group))
      Result.Debugs = true;
    else if (Is(OPT_W_Joined) && StringRef(Flag.getValue()) == "error")
      Result.WarningsAreErrors = true;
    else if (Is(OPT_x))
      Language = StringRef(Flag.getValue()) == "none"
                     ? std::nullopt
                     : std::optional(types::lookupTypeForTypeSpecifier(Flag.getValue()));
  }

  ArrayRef<const char *> Words;
  opt::InputArgList Table;
  unsigned Index = 0;
  Options Result;
  std::optional<types::ID> Language; ///< From -x.
  StringRef Module;                  ///< An input that is a C++ module.
  LinkOutput Output = LinkOutput::Executable;
  bool HasLinkerInput = false;
  bool StopsBeforeLink = false;
  bool IsUnoptimized = false;
};

} // namespace

bool isFortranFile(StringRef File) {
  return !File.starts_with("-") && is_contained({".f", ".for", ".ftn", ".fpp", ".f77", ".f90",
                                                 ".f95", ".f03", ".f08", ".cuf"},
                                                sys::path::extension(File).lower());
}

Error expandResponseFiles(SmallVectorImpl<const char *> &Words, BumpPtrAllocator &Storage) {
  Error Problem =
      cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine).expandResponseFiles(Words);
  erase_if(Words, [](StringRef Word) { return Word.empty(); });
  return Problem;
}

std::optional<Options> parseOptions(Tool Program, ArrayRef<const char *> Arguments) {
  BumpPtrAllocator Storage;
  SmallVector<const char *> Words(Arguments);
  if (failed(expandResponseFiles(Words, Storage)))
    return std::nullopt;
  // nvc's `-Werror all-warnings` is -Werror.
  Words.erase(
      unique(Words, [](StringRef Flag,
                       StringRef Next) { return Flag == "-Werror" && Next == "all-warnings"; }),
      Words.end());
  return Parser(Program, Words).run();
}

bool printHelpOrVersion(const Options &Given) {
  if (Given.ShowHelp)
    outs() << "usage: " << programName()
           << (Given.Program == Tool::Translator
                   ? TranslatorHelp.str()
                   : (Given.Program == Tool::FortranCompiler ? FortranUse : CompilerUse).str() +
                         CompilerHelp.str());
  else if (Given.ShowVersion)
    outs() << versionLine() << "\nOpenACC 3.4 for NVIDIA GPUs\n";
  return Given.ShowHelp || Given.ShowVersion;
}

} // namespace gangway
