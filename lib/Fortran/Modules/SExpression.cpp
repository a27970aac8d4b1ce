#include "Fortran/Modules/SExpression.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gangway::fortran {

const SExpression &SExpression::operator[](std::size_t Position) const {
  static const SExpression Empty;
  return Position < Items.size() ? Items[Position] : Empty;
}

int SExpression::number() const {
  int Value = 0;
  return Text.getAsInteger(10, Value) ? 0 : Value;
}

ArrayRef<SExpression> SExpression::from(std::size_t Position) const {
  return ArrayRef(Items).drop_front(std::min(Position, Items.size()));
}

bool SExpression::has(StringRef Word) const {
  return any_of(Items, [&](const SExpression &Item) { return Item.Text == Word; });
}

std::vector<unsigned> SExpression::characters() const {
  std::vector<unsigned> Codes;
  for (StringRef Rest = Text; !Rest.empty();) {
    unsigned Code = static_cast<unsigned char>(Rest.front());
    if (Rest.starts_with("\\U") && !Rest.substr(2, 8).getAsInteger(16, Code))
      Rest = Rest.substr(10);
    else
      Rest = Rest.substr(Code == '\\' || Code == '\'' ? 2 : 1);
    Codes.push_back(Code);
  }
  return Codes;
}

/// `Text` starts with a quote. Inside a string, a quote is doubled.
static std::size_t findClosingQuote(StringRef Text) {
  std::size_t End = Text.find('\'', 1);
  while (End != StringRef::npos && Text.substr(End).starts_with("''"))
    End = Text.find('\'', End + 2);
  return End;
}

std::optional<SExpression> parseSExpressions(StringRef Text) {
  constexpr std::size_t MaxDepth = 2000;
  std::vector<SExpression> Open(1);
  while (!Text.empty()) {
    std::size_t Length = 1;
    switch (Text.front()) {
    case ' ':
    case '\n':
    case '\r':
      break;
    case '(':
      if (Open.size() == MaxDepth)
        return std::nullopt;
      Open.emplace_back();
      break;
    case ')':
      if (Open.size() == 1)
        return std::nullopt;
      Open[Open.size() - 2].Items.push_back(std::move(Open.back()));
      Open.pop_back();
      break;
    case '\'':
      Length = findClosingQuote(Text);
      if (Length == StringRef::npos)
        return std::nullopt;
      Open.back().Items.push_back({false, Text.slice(1, Length++), {}});
      break;
    default:
      Length = Text.find_first_of(" \n\r()");
      Open.back().Items.push_back({false, Text.substr(0, Length), {}});
    }
    Text = Text.substr(Length);
  }
  if (Open.size() != 1)
    return std::nullopt;
  return std::move(Open.front());
}

} // namespace gangway::fortran
