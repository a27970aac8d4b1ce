#include "Rewrite/Text/Extents.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace gangway {
namespace {

std::optional<Token> tokenAfter(SourceLocation Loc, const ASTContext &Context) {
  return Lexer::findNextToken(Loc, Context.getSourceManager(), Context.getLangOpts());
}

/// The statement that Outer ends with, if it ends with one.
const Stmt *lastPartOf(const Stmt &Outer) {
  if (const auto *If = dyn_cast<IfStmt>(&Outer))
    return If->getElse() ? If->getElse() : If->getThen();
  if (const auto *Parallel = dyn_cast<OMPExecutableDirective>(&Outer))
    return Parallel->hasAssociatedStmt() ? Parallel->getRawStmt() : nullptr;
  const Stmt *Last = nullptr;
  if (isa<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt, SwitchCase, LabelStmt, AttributedStmt>(
          Outer))
    for (const Stmt *Part : Outer.children())
      Last = Part;
  return Last;
}

/// The end of the next `;`. It may not come at once: an instantiated fold expression ends with
/// whichever operand is its last.
SourceLocation findSemicolon(SourceLocation From, const ASTContext &Context) {
  int Braces = 0;
  for (std::optional<Token> Next = tokenAfter(From, Context);
       Next && !Next->isOneOf(tok::eof, tok::hash);
       Next = tokenAfter(Next->getLocation(), Context)) {
    if (Next->is(tok::raw_identifier) &&
        Context.Idents.get(Next->getRawIdentifier()).hadMacroDefinition())
      break;
    Braces += Next->is(tok::l_brace) - Next->is(tok::r_brace);
    if (Braces <= 0 && Next->is(tok::semi))
      return Next->getEndLoc();
  }
  return {};
}

} // namespace

CharSourceRange extentOf(const Directive &Written, const ASTContext &Context) {
  if (Written.Loc.isMacroID())
    return {};
  if (Written.End.isFileID())
    return CharSourceRange::getCharRange(Written.Loc, Written.End);
  SourceLocation End = Written.Loc;
  for (const tok::TokenKind Kind : {tok::l_paren, tok::string_literal, tok::r_paren}) {
    const std::optional<Token> Next = tokenAfter(End, Context);
    if (!Next || Next->isNot(Kind))
      return {};
    End = Next->getLocation();
  }
  return CharSourceRange::getCharRange(Written.Loc, End.getLocWithOffset(1));
}

SourceLocation endOf(const Stmt &Statement, const ASTContext &Context) {
  const Stmt *Last = &Statement;
  while (const Stmt *Part = lastPartOf(*Last))
    Last = Part;
  if (isa<CompoundStmt, NullStmt, DeclStmt, CXXTryStmt>(Last))
    return Lexer::getLocForEndOfToken(Last->getEndLoc(), 0, Context.getSourceManager(),
                                      Context.getLangOpts());
  return findSemicolon(Last->getEndLoc(), Context);
}

SourceLocation findRegisterKeyword(const VarDecl &Var) {
  const ASTContext &Context = Var.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  Token First;
  if (Var.getBeginLoc().isMacroID() ||
      Lexer::getRawToken(Var.getBeginLoc(), First, Sources, Context.getLangOpts()))
    return {};
  for (std::optional<Token> Each = First;
       Each && Sources.isBeforeInTranslationUnit(Each->getLocation(), Var.getLocation());
       Each = tokenAfter(Each->getLocation(), Context))
    if (Each->is(tok::raw_identifier) && Each->getRawIdentifier() == "register")
      return Each->getLocation();
  return {};
}

} // namespace gangway
