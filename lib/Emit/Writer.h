// Lines of CUDA text: indentation, wrapping and `#line`.
#pragma once

#include "Emit/Emit.h"

namespace gangway::emit {

class Writer {
public:
  explicit Writer(LineMarks Marks) : Marks(Marks) {}

  /// The user's line that the following code stands for. An empty location changes nothing.
  void locate(const Location &Where);
  void line(const llvm::Twine &Code);
  /// A case or a label, one level to the left.
  void label(const llvm::Twine &Code);
  /// `Head {`, and the lines up to close() one level to the right.
  void open(const llvm::Twine &Head);
  /// `} Middle {`
  void reopen(const llvm::Twine &Middle);
  /// `}Tail`
  void close(const llvm::Twine &Tail = "");
  void comment(llvm::StringRef Words);
  void directive(const llvm::Twine &Code);
  /// An empty line, unless the text ends with one.
  void gap();
  /// A pragma for the next line, with no `#line` between them.
  void pragmaBeforeLine(const llvm::Twine &Code);

  std::string take() { return std::move(Text); }

private:
  void markLine(unsigned Line);
  void put(size_t Indent, llvm::StringRef Code);

  LineMarks Marks;
  std::string Text;
  unsigned Depth = 0;
  Location Wanted;
  Location Presumed; ///< Where the compiler takes the next line to be.
};

} // namespace gangway::emit
