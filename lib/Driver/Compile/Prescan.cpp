#include "Driver/Compile/Prescan.h"

#include "Directive/PragmaHandler.h"
#include "Driver/Installation.h"
#include "Toolchain/Files.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace gangway {
namespace {

bool isFromOpenACC(const Token &Word) {
  return Word.is(tok::identifier) && Word.getIdentifierInfo()->getName().starts_with("acc_");
}

class DirectiveSpotter : public PragmaHandler {
public:
  DirectiveSpotter(StringRef Name, bool &Found) : PragmaHandler(Name), Found(Found) {}

  void HandlePragma(Preprocessor &, PragmaIntroducer, Token &) override { Found = true; }

private:
  bool &Found;
};

/// A program may have its own versions of these.
constexpr StringRef CudaFunctions[] = {"atomicAdd",
                                       "atomicSub",
                                       "atomicExch",
                                       "atomicMin",
                                       "atomicMax",
                                       "atomicInc",
                                       "atomicDec",
                                       "atomicCAS",
                                       "atomicAnd",
                                       "atomicOr",
                                       "atomicXor",
                                       "__double_as_longlong",
                                       "__longlong_as_double",
                                       "__float_as_int",
                                       "__int_as_float",
                                       "__float_as_uint",
                                       "__uint_as_float"};
/// No program defines these, though it may declare them.
constexpr StringRef ReservedBuiltins[] = {"__pgi_gangidx", "__pgi_workeridx", "__pgi_vectoridx",
                                          "__builtin_is_device_code", "__threadfence"};
constexpr StringRef CudaQualifiers[] = {"__device__", "__constant__", "__host__", "__managed__"};

/// CUDA's own headers define its qualifiers as nothing, which does not count as the user's choice.
class QualifierSpotter : public PPCallbacks {
public:
  QualifierSpotter(const SourceManager &Read, Survey &Result) : Sources(Read), Found(Result) {}

  void MacroExpands(const Token &Word, const MacroDefinition &Macro, SourceRange,
                    const MacroArgs *) override {
    const StringRef Name = Word.getIdentifierInfo()->getName();
    if (llvm::is_contained(CudaQualifiers, Name) &&
        Sources.isInSystemHeader(Macro.getMacroInfo()->getDefinitionLoc()) &&
        !Sources.isInSystemHeader(Word.getLocation()))
      Found.CudaQualifiers.insert(Name.str());
  }

private:
  const SourceManager &Sources;
  Survey &Found;
};

/// Whether the name at the given place in Statement is being declared, and not called.
bool isDeclared(ArrayRef<Token> Statement, size_t At, const LangOptions &Language) {
  const auto StartsType = [&](const Token &Word) {
    return Word.isSimpleTypeSpecifier(Language) || Word.isOneOf(tok::kw_const, tok::kw_volatile);
  };
  const ArrayRef<Token> Rest = Statement.drop_front(At + 1);
  if (At > 0 && (Statement[At - 1].is(tok::identifier) || StartsType(Statement[At - 1])))
    return true;
  return Rest.size() < 3 || Rest[0].isNot(tok::l_paren) || StartsType(Rest[1]) ||
         (Rest[1].is(tok::identifier) && Rest[2].isOneOf(tok::star, tok::amp, tok::identifier));
}

/// Whether Rest starts as `(*)[n]` or `(*restrict p)[n]` do, with more than a number for the
/// length.
bool startsArrayPointer(ArrayRef<Token> Rest) {
  if (Rest.size() < 2 || Rest[0].isNot(tok::l_paren) || Rest[1].isNot(tok::star))
    return false;
  Rest = Rest.drop_front(2).drop_while([](const Token &Word) { return Word.getIdentifierInfo(); });
  if (Rest.empty() || Rest.consume_front().isNot(tok::r_paren))
    return false;
  while (Rest.size() > 3 && Rest[1].is(tok::numeric_constant) && Rest[2].is(tok::r_square))
    Rest = Rest.drop_front(3);
  return !Rest.empty() && Rest.front().is(tok::l_square);
}

class SurveyAction : public PreprocessorFrontendAction {
public:
  Survey Found;

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    const SourceManager &Sources = PP.getSourceManager();
    Found.UsesOpenACC = Sources.getBufferData(Sources.getMainFileID()).contains("#pragma acc");
    PP.AddPragmaHandler(new DirectiveSpotter("acc", Found.UsesOpenACC));
    for (const char *Name : MisspeltPragmas)
      PP.AddPragmaHandler(new DirectiveSpotter(Name, Found.UsesOpenACC));
    PP.addPPCallbacks(std::make_unique<QualifierSpotter>(Sources, Found));
    PP.EnterMainSourceFile();
    std::vector<Token> Statement;
    for (Token Next{}; Next.isNot(tok::eof);) {
      PP.Lex(Next);
      if (!Next.isAnnotation() && !Next.isOneOf(tok::semi, tok::l_brace, tok::eof)) {
        Statement.push_back(Next);
        continue;
      }
      readNames(Statement, PP.getLangOpts());
      if (PP.getLangOpts().CPlusPlus && !Found.MayConvertArrayPointers)
        Found.MayConvertArrayPointers = mayConvertArrayPointers(Statement, Sources);
      Statement.clear();
    }
    for (const std::string &Name : Declared)
      Found.Builtins.erase(Name);
  }

  void readNames(ArrayRef<Token> Statement, const LangOptions &Language) {
    for (const auto [At, Word] : llvm::enumerate(Statement)) {
      if (Word.isNot(tok::identifier))
        continue;
      const StringRef Name = Word.getIdentifierInfo()->getName();
      Found.UsesOpenACC |= isFromOpenACC(Word);
      Found.HasAliases |= Name.trim('_') == "alias" && At + 2 < Statement.size() &&
                          Statement[At + 2].is(tok::string_literal);
      if (Name == "printf" && Language.CPlusPlus && !std::exchange(HasSeenPrintf, true))
        Found.CallsUndeclaredPrintf = !isDeclared(Statement, At, Language);
      else if (llvm::is_contained(CudaFunctions, Name))
        (isDeclared(Statement, At, Language) ? Declared : Found.Builtins).insert(Name.str());
      else if (llvm::is_contained(ReservedBuiltins, Name))
        Found.Builtins.insert(Name.str());
      else if (llvm::is_contained(CudaQualifiers, Name))
        Found.CudaQualifiers.insert(Name.str());
    }
  }

  static bool mayConvertArrayPointers(ArrayRef<Token> Statement, const SourceManager &Sources) {
    for (ArrayRef<Token> Rest = Statement; !Rest.empty(); Rest = Rest.drop_front())
      if (startsArrayPointer(Rest) && !Sources.isInSystemHeader(Rest.front().getLocation()))
        return llvm::any_of(Statement, [](const Token &Word) { return Word.is(tok::equal); });
    return false;
  }

  std::set<std::string> Declared;
  bool HasSeenPrintf = false;
};

/// Finds whether a function's body names one of openacc.h's routines that nothing has declared.
class RoutineScanAction : public PreprocessorFrontendAction {
public:
  bool NeedsHeader = false;

private:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    const StringRef Text =
        PP.getSourceManager().getBufferData(PP.getSourceManager().getMainFileID());
    if (!Text.contains("acc_") || Text.contains("openacc.h"))
      return;
    const std::string Header =
        expectedToOptional(readFile(joinPath(includeFolder(), "openacc.h"))).value_or("");
    PP.EnterMainSourceFile();
    int Depth = 0;
    for (Token Next{}; Next.isNot(tok::eof);) {
      PP.Lex(Next);
      Depth += int(Next.is(tok::l_brace)) - int(Next.is(tok::r_brace));
      if (!isFromOpenACC(Next) || !StringRef(Header).contains(PP.getSpelling(Next) + "("))
        continue;
      // Outside a body it is a declaration: the header's own, or one that may clash with it.
      NeedsHeader = Depth > 0;
      if (!NeedsHeader)
        return;
    }
  }
};

} // namespace

bool runSilently(const CompilerInvocation &Invocation, FrontendAction &Action) {
  CompilerInstance Compiler(std::make_shared<CompilerInvocation>(Invocation));
  Compiler.getDependencyOutputOpts() = DependencyOutputOptions();
  Compiler.getDiagnosticOpts() = DiagnosticOptions();
  Compiler.getHeaderSearchOpts().Verbose = false;
  Compiler.createVirtualFileSystem();
  Compiler.createDiagnostics(new IgnoringDiagConsumer);
  return Compiler.ExecuteAction(Action) && !Compiler.getDiagnostics().hasErrorOccurred();
}

Survey surveySource(const CompilerInvocation &Invocation) {
  SurveyAction Action;
  // After an error the rest of the file is in doubt.
  const bool IsInDoubt = !runSilently(Invocation, Action);
  Action.Found.UsesOpenACC |= IsInDoubt;
  return std::move(Action.Found);
}

void declareMissingRoutines(CompilerInvocation &Invocation) {
  RoutineScanAction Action;
  if (!Invocation.getLangOpts().CPlusPlus && runSilently(Invocation, Action) && Action.NeedsHeader)
    Invocation.getPreprocessorOpts().Includes.push_back(joinPath(includeFolder(), "openacc.h"));
}

} // namespace gangway
