// Parses the text after `!$acc`, by the same tables as the directives of C. It takes each clause's
// arguments as the text between its brackets, and cuts that at commas and colons.
#include "Directive/Grammar.h"
#include "Fortran/Source/Directives.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gangway::fortran {
namespace {

bool isWordLetter(char Letter) { return isAlnum(Letter) || Letter == '_' || Letter == '$'; }

bool isName(StringRef Text) {
  return !Text.empty() && isAlpha(Text.front()) && all_of(Text, isWordLetter);
}

std::string withSingleBlanks(StringRef Text) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words);
  return join(Words, " ");
}

class Parser {
public:
  Parser(const DirectiveText &Text, Locator &Where, const Reporter &Target, DirectiveOptions Chosen)
      : Source(Text), Places(Where), Report(Target), Rest(Text.Text) {
    Result.Loc = Result.End = Places.encode(Source.Begin);
    Result.Text = withSingleBlanks(Source.Text);
    Result.IsStrict = Chosen.IsStrict;
    Result.Begin = Source.Begin;
    Result.LastLine = Source.LastLine;
  }

  std::optional<WrittenDirective> parse() {
    Result.IsEnd = accept("end");
    if (!parseName())
      return std::nullopt;
    if (Result.IsEnd)
      return checkEnd() ? std::optional(std::move(Result)) : std::nullopt;
    if (!parseDirectiveArgument())
      return std::nullopt;
    while (!(Rest = Rest.ltrim(" \t,")).empty())
      if (!parseClause())
        return std::nullopt;
    return std::move(Result);
  }

private:
  /// Part lies within the directive's text.
  clang::SourceLocation locate(StringRef Part) const {
    return Places.encode(Source.Places[Part.data() - Source.Text.data()]);
  }
  bool fail(StringRef Part, const Twine &Message) const {
    return Report.error(locate(Part), Message);
  }

  /// The blanks in a name may be left out, as in `enddata`.
  bool accept(StringRef Name) {
    StringRef After = Rest;
    for (const StringRef Word : split(Name, ' '))
      if (!(After = After.ltrim()).consume_front_insensitive(Word))
        return false;
    if (Name != "end" && !After.empty() && isWordLetter(After.front()))
      return false;
    Rest = After;
    return true;
  }

  bool parseName() {
    using enum DirectiveKind;
    // Those of PGI's Accelerator model, from which OpenACC grew.
    constexpr std::pair<StringRef, DirectiveKind> OldNames[] = {{"region do", KernelsLoop},
                                                                {"region loop", KernelsLoop},
                                                                {"data region", Data},
                                                                {"region", Kernels},
                                                                {"do", Loop}};
    const StringRef Start = Rest.ltrim();
    for (const auto &[Name, Kind] : OldNames)
      if (accept(Name)) {
        Result.Kind = Kind;
        return Result.IsEnd || Report.extension(Result.IsStrict, locate(Start),
                                                "'" + Name + "' is not an OpenACC directive",
                                                "it is taken as '" + spelling(Kind) + "'");
      }
    std::vector<StringRef> Known;
    for (const bool HasTwoWords : {true, false})
      for (const DirectiveSyntax &Each : directiveSyntaxes()) {
        Known.push_back(Each.Name);
        if (Each.Name.contains(' ') == HasTwoWords && accept(Each.Name)) {
          Result.Kind = Each.Kind;
          return true;
        }
      }
    const StringRef Name = Start.take_while(isWordLetter);
    return Name.empty()
               ? fail(Start, "expected the name of an OpenACC directive")
               : fail(Start, "unknown OpenACC directive '" + Name + "'" + suggestion(Name, Known));
  }

  bool checkEnd() const {
    if (!takesStatement(Result.Kind))
      return fail(Source.Text, "the '" + spelling(Result.Kind) + "' directive has no 'end'");
    return Rest.trim().empty() || fail(Rest.ltrim(), "an 'end' directive takes no clause");
  }

  /// Takes the brackets that come next, and gives the text between them.
  bool takeBrackets(std::optional<StringRef> &Inside) {
    if (!(Rest = Rest.ltrim()).starts_with("("))
      return true;
    const StringRef After = Rest.drop_front();
    const std::vector<StringRef> Parts = splitOutsideBrackets(After, ')');
    if (Parts.size() == 1)
      return fail(Rest, "this '(' has no ')'");
    Inside = Parts.front();
    Rest = After.substr(After.find(')', Inside->end() - After.begin()) + 1);
    return true;
  }

  bool parseDirectiveArgument() {
    if (Result.Kind == DirectiveKind::Wait)
      return parseClauseBody({"wait", ClauseKind::Wait, ClauseForm::Wait}, Rest);
    if (Result.Kind == DirectiveKind::Cache)
      return parseClauseBody({"cache", ClauseKind::Cache, ClauseForm::Items}, Rest);
    std::optional<StringRef> Name;
    if (Result.Kind != DirectiveKind::Routine || !takeBrackets(Name))
      return Result.Kind != DirectiveKind::Routine;
    Result.RoutineName = Name.value_or("").lower();
    return !Name || isName(*Name) || fail(*Name, "expected the name of a procedure");
  }

  bool parseClause() {
    const StringRef Written = Rest.take_while(isWordLetter);
    const std::string Name = Written.lower();
    if (Name.empty())
      return fail(Rest, "expected the name of a clause");
    Rest = Rest.drop_front(Name.size());
    const DirectiveSyntax &Owner = syntaxOf(Result.Kind);
    std::vector<StringRef> Known;
    for (const ClauseSyntax &Each : clauseSyntaxes()) {
      if (Owner.Allowed.contains(Each.Kind) && Each.Name == Name)
        return parseClauseBody(Each, Written);
      if (Owner.Allowed.contains(Each.Kind))
        Known.push_back(Each.Name);
    }
    if (is_contained(
            map_range(clauseSyntaxes(), [](const ClauseSyntax &Each) { return Each.Name; }), Name))
      return fail(Written,
                  "clause '" + Name + "' is not allowed on the '" + Owner.Name + "' directive");
    if (Name == "do" && isCompute(Owner.Kind))
      return fail(Written, "unknown clause 'do'; did you mean 'loop'?");
    return fail(Written, "unknown clause '" + Name + "'" + suggestion(Name, Known));
  }

  bool parseClauseBody(const ClauseSyntax &Syntax, StringRef Written) {
    Clause &Own = Result.Clauses.emplace_back(Clause{Syntax.Kind, locate(Written)});
    std::optional<StringRef> Inside;
    if (!takeBrackets(Inside))
      return false;
    if (Syntax.Form == ClauseForm::Nothing)
      return !Inside || fail(Written, "clause '" + Syntax.Name + "' takes no argument");
    if (Inside)
      return parseArguments(Syntax.Form, *Inside, Own);
    return is_contained({ClauseForm::OptionalExpression, ClauseForm::Level, ClauseForm::Wait},
                        Syntax.Form) ||
           fail(Written, "expected '(' after '" + Syntax.Name + "'");
  }

  /// Like nvfortran, this takes a comma after the last element.
  static bool forEach(StringRef List, function_ref<bool(StringRef)> Parse) {
    std::vector<StringRef> Parts = splitOutsideBrackets(List, ',');
    if (Parts.size() > 1 && Parts.back().empty())
      Parts.pop_back();
    return all_of(Parts, Parse);
  }

  /// Takes what comes before the first colon off Text, if there is one.
  static std::optional<StringRef> takeLabel(StringRef &Text) {
    const std::vector<StringRef> Parts = splitOutsideBrackets(Text, ':');
    if (Parts.size() == 1)
      return std::nullopt;
    Text = Text.substr(Parts[1].data() - Text.data());
    return Parts.front();
  }

  static bool acceptLabel(StringRef &Text, StringRef Label) {
    StringRef After = Text;
    if (!takeLabel(After).value_or("").equals_insensitive(Label))
      return false;
    Text = After;
    return true;
  }

  bool parseArguments(ClauseForm Form, StringRef Text, Clause &Own) {
    const auto Argument = [&](StringRef Each) { return addArgument(Each, "", Own); };
    const auto Item = [&](StringRef Each) { return addItem(Each, Own); };
    switch (Form) {
    case ClauseForm::Collapse:
      Own.Force = acceptLabel(Text, "force");
      return Argument(Text);
    case ClauseForm::Expressions:
      return forEach(Text, Argument);
    case ClauseForm::Items:
      return parseModifiers(Text, Own) && forEach(Text, Item);
    case ClauseForm::Reduction:
      return parseOperator(Text, Own) && forEach(Text, Item);
    case ClauseForm::Level:
      return forEach(Text, [&](StringRef Each) { return addLevelArgument(Each, Own); });
    case ClauseForm::Wait:
      if (acceptLabel(Text, "devnum")) {
        const std::optional<StringRef> Device = takeLabel(Text);
        if (!addArgument(Device.value_or(Text), "devnum", Own) || !Device)
          return Own.Arguments.back().Value.has_value();
      }
      acceptLabel(Text, "queues");
      return Text.empty() || forEach(Text, Argument);
    case ClauseForm::Default:
      Own.Names.push_back(Text.lower());
      return is_contained({"none", "present"}, Own.Names.back()) ||
             fail(Text, "expected 'none' or 'present' in clause 'default'");
    case ClauseForm::DeviceTypes:
      return forEach(Text, [&](StringRef Each) {
        Each.consume_front_insensitive("acc_device_");
        Own.Names.push_back(Each.lower());
        return Each == "*" || isName(Each) ||
               fail(Each, "expected the name of a device type, or '*'");
      });
    case ClauseForm::Bind:
      Own.NameIsString = Text.starts_with("'") || Text.starts_with("\"");
      Own.Names.push_back(Own.NameIsString ? Text.trim("'\"").str() : Text.lower());
      return !Own.Names.back().empty() || fail(Text, "expected the name of a procedure");
    default:
      return Argument(Text);
    }
  }

  ClauseExpr expression(StringRef Text) {
    Result.Expressions.push_back(Text.str());
    return {Text.str(), locate(Text), static_cast<unsigned>(Result.Expressions.size() - 1)};
  }

  bool addArgument(StringRef Text, StringRef Label, Clause &Own) {
    ClauseArgument &Added = Own.Arguments.emplace_back(ClauseArgument{Label.str()});
    if (Text == "*" && (Own.Kind == ClauseKind::Tile || Label == "static"))
      return true;
    if (Text.empty() || Text == "*" || splitOutsideBrackets(Text, ',').size() > 1 ||
        splitOutsideBrackets(Text, ':').size() > 1)
      return fail(Text, "expected one expression");
    Added.Value = expression(Text);
    return true;
  }

  bool addLevelArgument(StringRef Text, Clause &Own) {
    const std::vector<StringRef> Labels = argumentLabelsOf(Own.Kind);
    const StringRef Start = Text;
    const std::string Label = takeLabel(Text).value_or(Labels.front()).lower();
    if (!is_contained(Labels, Label))
      return fail(Start, "clause '" + spelling(Own.Kind) + "' has no argument '" + Label + "'" +
                             suggestion(Label, Labels));
    return addArgument(Text, Label, Own);
  }

  bool parseOperator(StringRef &Text, Clause &Own) {
    const StringRef Start = Text;
    const std::optional<ir::ReductionOperator> Op =
        reductionOperator(takeLabel(Text).value_or("").lower());
    Own.Op = Op.value_or(Own.Op);
    return Op ||
           fail(Start, "expected a reduction operator and a colon: +, *, max, min, iand, ior, "
                       "ieor, .and., .or., .eqv. or .neqv.");
  }

  bool parseModifiers(StringRef &Text, Clause &Own) {
    const std::optional<StringRef> List = takeLabel(Text);
    return !List || forEach(*List, [&](StringRef Each) {
      const std::string Problem = addModifier(Each.lower(), Own);
      return Problem.empty() || fail(Each, Problem);
    });
  }

  bool addItem(StringRef Text, Clause &Own) {
    std::string Bare = Text.str();
    erase_if(Bare, isSpace);
    if (Bare.size() > 2 && Bare.front() == '/' && Bare.back() == '/')
      Own.Items.push_back({Bare, {Bare, locate(Text)}});
    else if (!Bare.empty() && isAlpha(Bare.front()))
      Own.Items.push_back({Bare, expression(Text)});
    else
      return fail(Text, "expected a variable");
    return true;
  }

  const DirectiveText &Source;
  Locator &Places;
  const Reporter &Report;
  StringRef Rest;
  WrittenDirective Result;
};

} // namespace

/// A logical is 0 or 1, and each `.eqv.` flips a total or leaves it, just as `.neqv.` does.
std::optional<ir::ReductionOperator> reductionOperator(StringRef Spelling) {
  using enum ir::ReductionOperator;
  return StringSwitch<std::optional<ir::ReductionOperator>>(Spelling)
      .Cases({"+", "-"}, Add)
      .Case("*", Multiply)
      .Case("max", Max)
      .Case("min", Min)
      .Case("iand", And)
      .Case("ior", Or)
      .Cases({"ieor", ".eqv.", ".neqv."}, Xor)
      .Case(".and.", LogicalAnd)
      .Case(".or.", LogicalOr)
      .Default(std::nullopt);
}

std::optional<WrittenDirective> parseDirective(const DirectiveText &Source, Locator &Places,
                                               const Reporter &Report, DirectiveOptions Options) {
  return Parser(Source, Places, Report, Options).parse();
}

} // namespace gangway::fortran
