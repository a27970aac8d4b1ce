// Clang keeps the operands of what it refuses in a RecoveryExpr, from which the places are taken.
#include "Driver/Compile/ArrayPointers.h"

#include "Driver/Compile/NvcDialect.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/PreprocessorOptions.h"

#include <map>

using namespace clang;

namespace gangway {
namespace {

/// Whether C would convert From to To, a pointer to a variable-length array or from one.
bool differOnlyInLengths(QualType To, QualType From, const ASTContext &Context) {
  if (From->isArrayType())
    From = Context.getArrayDecayedType(From);
  if (!To->isPointerType() || !From->isPointerType() ||
      !(To->isVariablyModifiedType() || From->isVariablyModifiedType()))
    return false;
  To = To->getPointeeType();
  From = From->getPointeeType();
  while (To->isArrayType() && From->isArrayType()) {
    const ArrayType *Left = Context.getAsArrayType(To), *Right = Context.getAsArrayType(From);
    if (isa<ConstantArrayType>(Left) && isa<ConstantArrayType>(Right) &&
        cast<ConstantArrayType>(Left)->getZExtSize() !=
            cast<ConstantArrayType>(Right)->getZExtSize())
      return false;
    To = Left->getElementType();
    From = Right->getElementType();
  }
  return Context.hasSameUnqualifiedType(To, From) && To.isAtLeastAsQualifiedAs(From, Context);
}

class ConversionFinder : public DynamicRecursiveASTVisitor {
public:
  explicit ConversionFinder(const ASTContext &Parsed)
      : Context(Parsed), Sources(Parsed.getSourceManager()) {
    ShouldVisitTemplateInstantiations = true;
  }

  /// For each file, the text to insert at each offset.
  std::map<FileID, std::map<unsigned, std::string>> Insertions;

  bool VisitVarDecl(VarDecl *Var) override {
    const auto *Refused = dyn_cast_if_present<RecoveryExpr>(Var->getInit());
    if (!Refused || Refused->subExpressions().size() != 1)
      return true;
    const Expr *Value = Refused->subExpressions().front();
    if (const auto *List = dyn_cast<InitListExpr>(Value); List && List->getNumInits() == 1)
      Value = List->getInit(0);
    convert(Var->getLocation(), Var->getType(), *Value);
    return true;
  }

  /// An assignment, a comparison, a difference or a choice. Its last operand gets the type of the
  /// one before.
  bool VisitRecoveryExpr(RecoveryExpr *Refused) override {
    const ArrayRef<Expr *> Operands = Refused->subExpressions();
    if ((Operands.size() == 2 || Operands.size() == 3) &&
        Refused->getBeginLoc() == Operands.front()->getBeginLoc() &&
        Refused->getEndLoc() == Operands.back()->getEndLoc()) {
      const Expr &Model = *Operands.drop_back().back();
      convert(Model.getSourceRange(), Model.getType(), *Operands.back());
    }
    return true;
  }

private:
  void convert(SourceRange Target, QualType To, const Expr &Value) {
    if (!differOnlyInLengths(To.getCanonicalType(), Value.getType().getCanonicalType(), Context))
      return;
    CharSourceRange Left = inFile(Target), Right = inFile(Value.getSourceRange());
    if (Left.isInvalid() || Right.isInvalid()) {
      Left = inMacro(Target);
      Right = inMacro(Value.getSourceRange());
    }
    if (Left.isInvalid() || Right.isInvalid())
      return;
    std::string Name = Lexer::getSourceText(Left, Sources, Context.getLangOpts()).str();
    llvm::replace(Name, '\n', ' ');
    auto &Edits = Insertions[Sources.getFileID(Right.getBegin())];
    Edits[Sources.getFileOffset(Right.getBegin())] = "reinterpret_cast<decltype(+(" + Name + "))>(";
    Edits[Sources.getFileOffset(Right.getEnd())] = ")";
  }

  CharSourceRange inFile(SourceRange Range) const {
    return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range), Sources,
                                    Context.getLangOpts());
  }

  /// The text of Range in the definition of the macro that it comes from.
  CharSourceRange inMacro(SourceRange Range) const {
    SourceLocation First = Range.getBegin(), Last = Range.getEnd();
    const auto IsSubstituted = [&](SourceLocation Loc) {
      return Sources.isMacroArgExpansion(Loc) ||
             (Loc.isMacroID() && Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(Loc)));
    };
    while (IsSubstituted(First))
      First = Sources.getImmediateExpansionRange(First).getBegin();
    while (IsSubstituted(Last))
      Last = Sources.getImmediateExpansionRange(Last).getEnd();
    if (Sources.getFileID(First) != Sources.getFileID(Last))
      return {};
    return inFile({Sources.getSpellingLoc(First), Sources.getSpellingLoc(Last)});
  }

  const ASTContext &Context;
  const SourceManager &Sources;
};

class MendAction : public ASTFrontendAction {
public:
  std::map<std::string, std::string> Mended; ///< The new text of each file, by its path.

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler, StringRef) override {
    acceptNvcWords(Compiler.getPreprocessor());
    return std::make_unique<ASTConsumer>();
  }

  void EndSourceFileAction() override {
    ASTContext &Context = getCompilerInstance().getASTContext();
    const SourceManager &Sources = Context.getSourceManager();
    ConversionFinder Finder(Context);
    Finder.TraverseAST(Context);
    for (const auto &[File, Edits] : Finder.Insertions)
      if (const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File)) {
        std::string Text = Sources.getBufferData(File).str();
        for (const auto &[Offset, Added] : llvm::reverse(Edits))
          Text.insert(Offset, Added);
        Mended[Entry->getName().str()] = std::move(Text);
      }
  }
};

} // namespace

void convertArrayPointers(CompilerInvocation &Invocation) {
  // A variable that is deduced from a refused one has no type until that has been mended.
  constexpr unsigned MostRounds = 4;
  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  for (unsigned Round = 0; Round < MostRounds; ++Round) {
    MendAction Action;
    runSilently(Invocation, Action);
    for (const auto &[Path, Text] : Action.Mended) {
      // Every copy of Invocation shares the buffer, so no parse may free it.
      Options.RetainRemappedFileBuffers = true;
      llvm::erase_if(Options.RemappedFileBuffers,
                     [&](const auto &Each) { return Each.first == Path; });
      Options.addRemappedFile(Path, llvm::MemoryBuffer::getMemBufferCopy(Text, Path).release());
    }
    if (Action.Mended.empty())
      return;
  }
}

} // namespace gangway
