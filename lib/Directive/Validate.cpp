// The restrictions on combining clauses, and the meaning of device_type (OpenACC 3.4, section 2.4):
//
//   loop gang vector(32) device_type(nvidia) vector(256) device_type(*) worker
//
// is `loop gang vector(256)` here.
#include "Directive/Validate.h"
#include "Directive/Grammar.h"

namespace gangway {
namespace {

using enum ClauseKind;

constexpr ClauseSet AtMostOnce{Async,     Bind,     Collapse,   Default,      DefaultAsync,
                               DeviceNum, Gang,     Worker,     Vector,       If,
                               Self,      NumGangs, NumWorkers, VectorLength, Tile};
constexpr ClauseSet Parallel{Gang, Worker, Vector};
constexpr ClauseSet AtomicForms{Read, Write, Update, Capture};

/// Whether one directive cannot have both. Like nvc, we take `seq independent`, as `seq`.
bool excludes(DirectiveKind On, ClauseKind First, ClauseKind Second) {
  const auto Between = [&](ClauseSet One, ClauseSet Other) {
    return (One.contains(First) && Other.contains(Second)) ||
           (One.contains(Second) && Other.contains(First));
  };
  if (First == Second)
    return AtMostOnce.contains(First);
  return Between({Seq}, Parallel) || Between({Auto}, {Seq, Independent}) ||
         Between(AtomicForms, AtomicForms) ||
         (On == DirectiveKind::Routine && Between(Parallel, Parallel));
}

/// The clauses before any device_type, or those after one.
struct ClauseGroup {
  std::vector<std::string> DeviceTypes;
  std::vector<Clause> Clauses;
};

class Validator {
public:
  Validator(Directive &Checked, bool ForHostAlone, const Reporter &Target)
      : Written(Checked), Syntax(syntaxOf(Checked.Kind)), Report(Target),
        IsForHostAlone(ForHostAlone) {}

  bool run() {
    if (!checkRequired() || !llvm::all_of(Written.Clauses, [&](auto &C) { return checkClause(C); }))
      return false;
    std::vector<ClauseGroup> Groups(1);
    for (Clause &Each : Written.Clauses)
      if (!addToGroup(std::move(Each), Groups))
        return false;
    Written.Clauses = std::move(Groups.front().Clauses);
    if (ClauseGroup *Ours = findOurs(Groups))
      overrideWith(std::move(Ours->Clauses));
    if (Written.find(Seq))
      llvm::erase_if(Written.Clauses, [](const Clause &C) { return C.Kind == Independent; });
    warnOfSecondSizes();
    return true;
  }

private:
  void warnOfSecondSizes() const {
    for (const auto &[OnLoop, OnConstruct] :
         {std::pair(Gang, NumGangs), {Worker, NumWorkers}, {Vector, VectorLength}})
      if (const Clause *Level = Written.find(OnLoop); Level && Written.find(OnConstruct))
        for (const ClauseArgument &Size : Level->Arguments)
          if (Size.Label == "num" || Size.Label == "length")
            Report.warning(Level->Loc, "clauses '" + spelling(OnLoop) + "' and '" +
                                           spelling(OnConstruct) + "' both give a size");
  }

  bool checkRequired() const {
    std::vector<std::string> Names;
    for (const ClauseSyntax &Each : clauseSyntaxes()) {
      if (!Syntax.NeedsOneOf.contains(Each.Kind) || Each.Name != spelling(Each.Kind))
        continue;
      if (Written.find(Each.Kind))
        return true;
      Names.push_back(("'" + Each.Name + "'").str());
    }
    return Names.empty() ||
           Report.error(Written.Loc, "the '" + Syntax.Name + "' directive needs a clause: " +
                                         llvm::join(Names, " or "));
  }

  bool checkClause(const Clause &Checked) const {
    const auto Fail = [&](const llvm::Twine &Message) {
      return Report.error(Checked.Loc, "clause '" + spelling(Checked.Kind) + "' " + Message);
    };
    const bool IsKernels =
        Written.Kind == DirectiveKind::Kernels || Written.Kind == DirectiveKind::KernelsLoop;
    if (Checked.Kind == NumGangs && Checked.Arguments.size() > (IsKernels ? 1 : 3))
      return Fail(IsKernels ? "takes one argument on 'kernels'" : "takes at most three arguments");
    if (Written.Kind == DirectiveKind::Routine)
      for (const ClauseArgument &Argument : Checked.Arguments)
        if (Argument.Label != "dim")
          return Fail("takes no size on the 'routine' directive");
    if (Checked.Kind == DeviceType && Written.Kind == DirectiveKind::Set &&
        Checked.Names.size() > 1)
      return Fail("takes one device type on the 'set' directive");
    if (Checked.Modifiers.Capture && !takesStatement(Written.Kind))
      return Fail("takes the 'capture' modifier only on a data or compute construct");
    if (ClauseSet{Attach, Detach}.contains(Checked.Kind))
      for (const ClauseItem &Item : Checked.Items)
        if (!Item.Subscripts.empty())
          return Fail("takes pointers, not the section '" + Item.Text + "'");
    return true;
  }

  bool addToGroup(Clause Added, std::vector<ClauseGroup> &Groups) const {
    const llvm::StringRef Name = spelling(Added.Kind);
    if (Added.Kind == DeviceType && !Syntax.AfterDeviceType.empty()) {
      for (const ClauseGroup &Earlier : Groups)
        for (const std::string &Type : Added.Names)
          if (llvm::is_contained(Earlier.DeviceTypes, Type))
            return Report.error(Added.Loc, "'" + Type + "' is already in a 'device_type' clause");
      Groups.push_back({Added.Names});
      return true;
    }
    if (Groups.size() > 1 && !Syntax.AfterDeviceType.contains(Added.Kind))
      return Report.error(Added.Loc, "clause '" + Name + "' must come before 'device_type'");
    for (const Clause &Earlier : Groups.back().Clauses) {
      if (!excludes(Written.Kind, Earlier.Kind, Added.Kind))
        continue;
      if (Earlier.Kind == Added.Kind)
        return Report.error(Added.Loc, "clause '" + Name + "' may appear only once");
      return Report.error(Added.Loc, "clause '" + Name + "' cannot be combined with '" +
                                         spelling(Earlier.Kind) + "'");
    }
    Groups.back().Clauses.push_back(std::move(Added));
    return true;
  }

  ClauseGroup *findOurs(std::vector<ClauseGroup> &Groups) const {
    static constexpr const char *Host[] = {"multicore", "host", "default", "*"};
    static constexpr const char *Gpu[] = {"nvidia", "gpu", "not_host", "default", "*"};
    for (const char *Name : IsForHostAlone ? llvm::ArrayRef(Host) : llvm::ArrayRef(Gpu))
      for (ClauseGroup &Group : Groups)
        if (llvm::is_contained(Group.DeviceTypes, Name))
          return &Group;
    return nullptr;
  }

  void overrideWith(std::vector<Clause> Specific) {
    for (const Clause &Winner : Specific)
      llvm::erase_if(Written.Clauses, [&](const Clause &General) {
        return General.Kind == Winner.Kind || excludes(Written.Kind, General.Kind, Winner.Kind) ||
               (General.Kind == Seq && Winner.Kind == Independent);
      });
    llvm::append_range(Written.Clauses, Specific);
  }

  Directive &Written;
  const DirectiveSyntax &Syntax;
  const Reporter &Report;
  bool IsForHostAlone;
};

} // namespace

bool validate(Directive &Written, bool IsForHostAlone, const Reporter &Report) {
  return Validator(Written, IsForHostAlone, Report).run();
}

} // namespace gangway
