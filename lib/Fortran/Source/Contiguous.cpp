#include "Fortran/Source/Contiguous.h"

#include "llvm/Support/Regex.h"

using namespace llvm;

namespace gangway::fortran {

void dropContiguous(SourceText &Source) {
  if (none_of(Source.Lines, [](const SourceLine &Each) {
        return StringRef(Each.Text).contains_insensitive("contiguous");
      }))
    return;
  const Regex Opens("^(abstract *)?interface( +[a-z].*)?$"), Closes("^end *interface"),
      Separate("(^|[ )])module .*(subroutine|function) "), Ends("^end *(subroutine|function|$)"),
      Declares(", *contiguous *(,.*)?::"), Stays(R"(, *pointer *(,.*)?::|\( *\.\. *\))"),
      IsTarget(", *target *(,.*)?::"), Alone("^contiguous *(::|[a-z][^=]*$)"),
      TakesAddress(R"(c_loc *\(|:[^=]*\) *=>)");
  const std::vector<JoinedStatement> All = statementsOf(Source);
  const bool NeedsTargets = any_of(All, [&](const JoinedStatement &Each) {
    return !StringRef(Each.Text).contains("::") && TakesAddress.match(Each.Text);
  });
  std::vector<JoinedStatement> Found;
  std::vector<bool> IsExternal = {false};
  bool IsSeparate = false;
  for (const JoinedStatement &Each : All) {
    const StringRef Text = StringRef(Each.Text).trim();
    if (Opens.match(Text))
      IsExternal.push_back(!Text.starts_with("abstract"));
    else if (Closes.match(Text) && IsExternal.size() > 1)
      IsExternal.pop_back();
    IsSeparate = Separate.match(Text) || (IsSeparate && !Ends.match(Text));
    if (IsExternal.back() && !IsSeparate)
      continue;
    if (Declares.match(Text) && !Stays.match(Text) && !(NeedsTargets && IsTarget.match(Text)))
      Found.push_back(Each);
    if (Alone.match(Text) && !Text.contains(';') && !NeedsTargets) {
      for (const size_t Index : seq(Each.First, Each.Last + 1))
        Source.Lines[Index].Text.clear();
      Source.IsAltered = true;
    }
  }
  const Regex Attribute("(,[[:space:]]*contiguous)[[:space:]]*([,:&!]|$)|(contiguous[[:space:]]*,)",
                        Regex::IgnoreCase);
  for (const JoinedStatement &Each : Found)
    for (const size_t Index : seq(Each.First, Each.Last + 1))
      if (SmallVector<StringRef> Parts;
          !Source.isComment(Index) && Attribute.match(Source.significant(Index), &Parts)) {
        blank(Source.Lines[Index].Text, Parts[Parts[1].empty() ? 3 : 1]);
        Source.IsAltered = true;
        break;
      }
}

} // namespace gangway::fortran
