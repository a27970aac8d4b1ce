#include "Emit/Writer.h"
#include "IR/Syntax.h"
#include "llvm/ADT/StringExtras.h"

namespace gangway::emit {
namespace {

constexpr size_t Columns = 100;

/// The space at which to break Code so that its head fits in Room: after a comma or an operator,
/// and within as few brackets as can be. Returns npos if there is none.
size_t findBreak(llvm::StringRef Code, size_t Room) {
  size_t Best = llvm::StringRef::npos;
  int Nesting = 0, BestCost = 0;
  bool InString = Code.starts_with('"');
  for (size_t At = 1; At < Code.size() && (At <= Room || Best == llvm::StringRef::npos); ++At) {
    char C = Code[At], Before = Code[At - 1];
    if (InString) {
      At += C == '\\';
      InString = C != '"';
      continue;
    }
    InString = C == '"';
    Nesting += llvm::StringRef("([{").contains(C) - llvm::StringRef(")]}").contains(C);
    if (C != ' ' || At < Room / 3 || !llvm::StringRef(",;=?:|&+-*/").contains(Before))
      continue;
    int Cost = 3 * Nesting + !llvm::StringRef(",;").contains(Before) +
               llvm::StringRef("*/").contains(Before);
    if (Best == llvm::StringRef::npos || Cost <= BestCost) {
      Best = At;
      BestCost = Cost;
    }
  }
  return Best;
}

} // namespace

void Writer::locate(const Location &Where) {
  if (Where.Line != 0 && !Where.File.empty())
    Wanted = Where;
}

void Writer::put(size_t Indent, llvm::StringRef Code) {
  Text.append(Indent, ' ').append(Code).push_back('\n');
  ++Presumed.Line;
}

void Writer::markLine(unsigned Line) {
  if (Marks == LineMarks::Omit || Wanted.Line == 0)
    return;
  bool SameFile = Presumed.File == Wanted.File;
  if (!SameFile || Presumed.Line != Line)
    put(0, "#line " + llvm::utostr(Line) + (SameFile ? "" : " " + ir::stringText(Wanted.File)));
  Presumed = {Wanted.File, Line};
}

void Writer::line(const llvm::Twine &Code) {
  markLine(Wanted.Line);
  std::string Whole = Code.str();
  llvm::StringRef Rest = Whole;
  size_t Indent = 2 * Depth;
  // Wrapping would move the rest of a statement off the user's line.
  while (Marks == LineMarks::Omit && Indent + Rest.size() > Columns) {
    size_t Break = findBreak(Rest, Columns - std::min(Indent, Columns / 2));
    if (Break == llvm::StringRef::npos)
      break;
    put(Indent, Rest.take_front(Break));
    Rest = Rest.drop_front(Break + 1);
    Indent = 2 * Depth + 4;
  }
  put(Indent, Rest);
}

void Writer::label(const llvm::Twine &Code) { put(2 * (Depth - 1), Code.str()); }

void Writer::open(const llvm::Twine &Head) {
  std::string Code = Head.str();
  line(Code.empty() ? "{" : Code + " {");
  ++Depth;
}

void Writer::reopen(const llvm::Twine &Middle) {
  --Depth;
  open("} " + Middle);
}

void Writer::close(const llvm::Twine &Tail) {
  --Depth;
  if (Tail.isTriviallyEmpty())
    put(2 * Depth, "}");
  else
    line("}" + Tail);
}

void Writer::comment(llvm::StringRef Words) {
  size_t Room = Columns - std::min<size_t>(2 * Depth, Columns / 2) - 3;
  for (llvm::StringRef Rest : llvm::split(Words.rtrim(), '\n')) {
    do {
      size_t Break = Rest.size() > Room ? Rest.rfind(' ', Room) : llvm::StringRef::npos;
      // A backslash at the end would continue the comment over the next line.
      put(2 * Depth, llvm::StringRef("// " + Rest.substr(0, Break).str()).rtrim("\\ \t\r"));
      Rest = Rest.substr(Break).ltrim();
    } while (!Rest.empty());
  }
}

void Writer::directive(const llvm::Twine &Code) { put(0, Code.str()); }

void Writer::gap() {
  if (!Text.ends_with("\n\n"))
    put(0, "");
}

void Writer::pragmaBeforeLine(const llvm::Twine &Code) {
  markLine(std::max(Wanted.Line, 2U) - 1);
  directive(Code);
}

} // namespace gangway::emit
