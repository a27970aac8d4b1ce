#include "Directive/Grammar.h"

namespace gangway {
namespace {

using enum ClauseKind;
using Form = ClauseForm;

constexpr ClauseSyntax Clauses[] = {
    {"async", Async, Form::OptionalExpression},
    {"attach", Attach, Form::Items},
    {"auto", Auto, Form::Nothing},
    {"bind", Bind, Form::Bind},
    {"cache", Cache, Form::Items},
    {"capture", Capture, Form::Nothing},
    {"collapse", Collapse, Form::Collapse},
    {"copy", Copy, Form::Items},
    {"copyin", Copyin, Form::Items},
    {"copyout", Copyout, Form::Items},
    {"create", Create, Form::Items},
    {"default", Default, Form::Default},
    {"default_async", DefaultAsync, Form::Expression},
    {"delete", Delete, Form::Items},
    {"detach", Detach, Form::Items},
    {"device", Device, Form::Items},
    {"device_num", DeviceNum, Form::Expression},
    {"device_resident", DeviceResident, Form::Items},
    {"device_type", DeviceType, Form::DeviceTypes},
    {"deviceptr", Deviceptr, Form::Items},
    {"finalize", Finalize, Form::Nothing},
    {"firstprivate", Firstprivate, Form::Items},
    {"gang", Gang, Form::Level},
    {"host", Host, Form::Items},
    {"if", If, Form::Expression},
    {"if_present", IfPresent, Form::Nothing},
    {"independent", Independent, Form::Nothing},
    {"link", Link, Form::Items},
    {"no_create", NoCreate, Form::Items},
    {"nohost", NoHost, Form::Nothing},
    {"num_gangs", NumGangs, Form::Expressions},
    {"num_workers", NumWorkers, Form::Expression},
    {"present", Present, Form::Items},
    {"private", Private, Form::Items},
    {"read", Read, Form::Nothing},
    {"reduction", Reduction, Form::Reduction},
    {"self", Self, Form::OptionalExpression},
    {"seq", Seq, Form::Nothing},
    {"tile", Tile, Form::Expressions},
    {"update", Update, Form::Nothing},
    {"use_device", UseDevice, Form::Items},
    {"vector", Vector, Form::Level},
    {"vector_length", VectorLength, Form::Expression},
    {"wait", Wait, Form::Wait},
    {"worker", Worker, Form::Level},
    {"write", Write, Form::Nothing},

    {"self", Host, Form::Items},
    {"dtype", DeviceType, Form::DeviceTypes},
    {"pcopy", Copy, Form::Items},
    {"pcopyin", Copyin, Form::Items},
    {"pcopyout", Copyout, Form::Items},
    {"pcreate", Create, Form::Items},
    {"present_or_copy", Copy, Form::Items},
    {"present_or_copyin", Copyin, Form::Items},
    {"present_or_copyout", Copyout, Form::Items},
    {"present_or_create", Create, Form::Items},
};

constexpr ClauseSet Queues{Async, Wait};
constexpr ClauseSet Sizes{NumGangs, NumWorkers, VectorLength};
constexpr ClauseSet Mappings{Copy, Copyin, Copyout, Create, Present, Deviceptr};
constexpr ClauseSet OnData =
    Mappings | Queues | ClauseSet{NoCreate, Attach, If, Default, DeviceType};
constexpr ClauseSet OnKernels = OnData | Sizes | ClauseSet{Self};
constexpr ClauseSet OnSerial = OnData | ClauseSet{Self, Private, Firstprivate, Reduction};
constexpr ClauseSet OnParallel = OnSerial | Sizes;
constexpr ClauseSet Levels{Gang, Worker, Vector, Seq};
constexpr ClauseSet Schedule = Levels | ClauseSet{Collapse, Independent, Auto, Tile};
constexpr ClauseSet OnLoop = Schedule | ClauseSet{Private, Reduction, DeviceType};
constexpr ClauseSet Entering{Copyin, Create, Attach};
constexpr ClauseSet Exiting{Copyout, Delete, Detach};
constexpr ClauseSet Updating{Host, Device};
constexpr ClauseSet Declaring = Mappings | ClauseSet{DeviceResident, Link};
constexpr ClauseSet Setting{DefaultAsync, DeviceNum, DeviceType};

using Kind = DirectiveKind;

constexpr DirectiveSyntax Directives[] = {
    {"parallel", Kind::Parallel, OnParallel, Queues | Sizes},
    {"serial", Kind::Serial, OnSerial, Queues},
    {"kernels", Kind::Kernels, OnKernels, Queues | Sizes},
    {"parallel loop", Kind::ParallelLoop, OnParallel | OnLoop, Queues | Sizes | Schedule},
    {"serial loop", Kind::SerialLoop, OnSerial | OnLoop, Queues | Schedule},
    {"kernels loop", Kind::KernelsLoop, OnKernels | OnLoop, Queues | Sizes | Schedule},
    {"loop", Kind::Loop, OnLoop, Schedule},
    {"data", Kind::Data, OnData, Queues},
    {"enter data", Kind::EnterData, Entering | Queues | ClauseSet{If}, {}, Entering},
    {"exit data", Kind::ExitData, Exiting | Queues | ClauseSet{If, Finalize}, {}, Exiting},
    {"host_data", Kind::HostData, {UseDevice, If, IfPresent}, {}, {UseDevice}},
    {"update", Kind::Update, Updating | Queues | ClauseSet{If, IfPresent, DeviceType}, Queues,
     Updating},
    {"wait", Kind::Wait, {Async, If}},
    {"atomic", Kind::Atomic, {Read, Write, Update, Capture, If}},
    {"cache", Kind::Cache},
    {"declare", Kind::Declare, Declaring, {}, Declaring},
    {"routine", Kind::Routine, Levels | ClauseSet{Bind, NoHost, DeviceType},
     Levels | ClauseSet{Bind}},
    {"init", Kind::Init, {DeviceType, DeviceNum, If}},
    {"shutdown", Kind::Shutdown, {DeviceType, DeviceNum, If}},
    {"set", Kind::Set, Setting | ClauseSet{If}, {}, Setting},
};

std::vector<llvm::StringRef> modifiersOf(ClauseKind Kind) {
  switch (Kind) {
  case ClauseKind::Copy:
    return {"always", "alwaysin", "alwaysout", "capture"};
  case ClauseKind::Copyin:
    return {"always", "alwaysin", "readonly", "capture"};
  case ClauseKind::Copyout:
    return {"always", "alwaysout", "zero", "capture"};
  case ClauseKind::Create:
    return {"zero", "capture"};
  case ClauseKind::Cache:
    return {"readonly"};
  default:
    return {};
  }
}

} // namespace

llvm::ArrayRef<ClauseSyntax> clauseSyntaxes() { return Clauses; }

llvm::ArrayRef<DirectiveSyntax> directiveSyntaxes() { return Directives; }

const DirectiveSyntax &syntaxOf(DirectiveKind Kind) {
  return *llvm::find_if(Directives, [&](const DirectiveSyntax &Each) { return Each.Kind == Kind; });
}

llvm::StringRef spelling(DirectiveKind Kind) { return syntaxOf(Kind).Name; }

llvm::StringRef spelling(ClauseKind Kind) {
  return llvm::find_if(Clauses, [&](const ClauseSyntax &Each) { return Each.Kind == Kind; })->Name;
}

std::vector<llvm::StringRef> argumentLabelsOf(ClauseKind Kind) {
  if (Kind == ClauseKind::Gang)
    return {"num", "dim", "static"};
  return {Kind == ClauseKind::Worker ? "num" : "length"};
}

std::string addModifier(llvm::StringRef Name, Clause &Owner) {
  if (const std::vector<llvm::StringRef> Known = modifiersOf(Owner.Kind);
      !llvm::is_contained(Known, Name))
    return ("clause '" + spelling(Owner.Kind) + "' has no modifier '" + Name + "'" +
            suggestion(Name, Known))
        .str();
  ir::DataModifiers &Set = Owner.Modifiers;
  Set.ReadOnly |= Name == "readonly";
  Set.Zero |= Name == "zero";
  Set.Capture |= Name == "capture";
  Set.AlwaysIn |= Name == "alwaysin" || (Name == "always" && Owner.Kind != Copyout);
  Set.AlwaysOut |= Name == "alwaysout" || (Name == "always" && Owner.Kind != Copyin);
  return "";
}

std::string suggestion(llvm::StringRef Written, llvm::ArrayRef<llvm::StringRef> Known) {
  llvm::StringRef Best;
  size_t BestDistance = (Written.size() + 2) / 3 + 1;
  for (llvm::StringRef Each : Known) {
    const size_t Distance = Written.edit_distance_insensitive(Each);
    if (Distance < BestDistance) {
      Best = Each;
      BestDistance = Distance;
    }
  }
  return Best.empty() ? "" : ("; did you mean '" + Best + "'?").str();
}

} // namespace gangway
