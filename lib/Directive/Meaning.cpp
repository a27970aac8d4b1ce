#include "Directive/Meaning.h"

#include "Directive/Limits.h"

namespace gangway {
namespace {

/// Several wait clauses add up, and one with no queue waits for all.
void readWait(const Clause &Wait, InputMaker InputFor, ir::QueueClauses &Queues) {
  const bool WaitsForAll = Queues.Wait && Queues.WaitQueues.empty();
  const size_t Earlier = Queues.WaitQueues.size();
  for (const ClauseArgument &Argument : Wait.Arguments) {
    const ir::Input Value = InputFor(*Argument.Value);
    if (Argument.Label == "devnum")
      Queues.WaitDevice = Value;
    else
      Queues.WaitQueues.push_back(Value);
  }
  if (WaitsForAll || Queues.WaitQueues.size() == Earlier)
    Queues.WaitQueues.clear();
  Queues.Wait = true;
}

void readControlClause(const Clause &Read, InputMaker InputFor, ir::Construct &Result) {
  const auto FirstArgument = [&]() -> std::optional<ir::Input> {
    if (Read.Arguments.empty())
      return std::nullopt;
    return InputFor(*Read.Arguments.front().Value);
  };
  switch (Read.Kind) {
  case ClauseKind::Async:
    Result.Queues.Async = true;
    Result.Queues.Queue = FirstArgument();
    return;
  case ClauseKind::Wait:
    return readWait(Read, InputFor, Result.Queues);
  case ClauseKind::Finalize:
    Result.Finalize = true;
    return;
  case ClauseKind::IfPresent:
    Result.IfPresent = true;
    return;
  case ClauseKind::DeviceType:
    return llvm::append_range(Result.DeviceTypes, Read.Names);
  case ClauseKind::DeviceNum:
    Result.DeviceNumber = FirstArgument();
    return;
  case ClauseKind::DefaultAsync:
    Result.DefaultAsync = FirstArgument();
    return;
  default:
    return;
  }
}

/// Null for `*`.
const ir::Expr *valueOf(const ClauseArgument &Written, const LoopArguments &Lower) {
  return Written.Value ? Lower.Value(*Written.Value) : nullptr;
}

void readGangArguments(const Clause &Written, const LoopArguments &Lower, ir::LoopClauses &Acc) {
  for (const ClauseArgument &Each : Written.Arguments) {
    if (Each.Label == "dim" && Each.Value)
      Acc.GangDimension = Lower.Constant(*Each.Value, "a gang dimension", 3);
    else if (Each.Label == "static")
      Acc.GangChunk = valueOf(Each, Lower);
    else
      Acc.NumGangs = valueOf(Each, Lower);
  }
}

void readLoopClause(const Clause &Written, const LoopArguments &Lower, ir::LoopClauses &Acc) {
  using Order = ir::LoopClauses::Order;
  const ClauseArgument *First = Written.Arguments.empty() ? nullptr : &Written.Arguments.front();
  switch (Written.Kind) {
  case ClauseKind::Gang:
    Acc.Gang = true;
    readGangArguments(Written, Lower, Acc);
    break;
  case ClauseKind::Worker:
    Acc.Worker = true;
    Acc.NumWorkers = First ? valueOf(*First, Lower) : nullptr;
    break;
  case ClauseKind::Vector:
    Acc.Vector = true;
    Acc.VectorLength = First ? valueOf(*First, Lower) : nullptr;
    break;
  // Real code says `seq independent`, and means seq.
  case ClauseKind::Seq:
    Acc.Mode = Order::Seq;
    break;
  case ClauseKind::Auto:
    Acc.Mode = std::max(Acc.Mode, Order::Auto);
    break;
  case ClauseKind::Independent:
    Acc.Mode = std::max(Acc.Mode, Order::Independent);
    break;
  case ClauseKind::Collapse:
    if (First && First->Value)
      Acc.Collapse =
          Lower.Constant(*First->Value, "the number of loops to collapse", limits::NestedLoops);
    Acc.ForceCollapse = Written.Force;
    break;
  case ClauseKind::Tile:
    for (const ClauseArgument &Each : Written.Arguments)
      Acc.Tile.push_back(valueOf(Each, Lower));
    break;
  default:
    break;
  }
}

} // namespace

std::optional<ir::ConstructKind> constructKindOf(DirectiveKind Kind) {
  using enum ir::ConstructKind;
  using Written = DirectiveKind;
  constexpr std::pair<DirectiveKind, ir::ConstructKind> Kinds[] = {
      {Written::Parallel, Parallel}, {Written::ParallelLoop, Parallel},
      {Written::Serial, Serial},     {Written::SerialLoop, Serial},
      {Written::Kernels, Kernels},   {Written::KernelsLoop, Kernels},
      {Written::Data, Data},         {Written::EnterData, EnterData},
      {Written::ExitData, ExitData}, {Written::HostData, HostData},
      {Written::Update, Update},     {Written::Wait, Wait},
      {Written::Declare, Declare},   {Written::Init, Init},
      {Written::Shutdown, Shutdown}, {Written::Set, Set}};
  for (const auto &[From, To] : Kinds)
    if (From == Kind)
      return To;
  return std::nullopt;
}

std::optional<ir::DataAction> actionOf(ClauseKind Kind) {
  using enum ir::DataAction;
  constexpr std::pair<ClauseKind, ir::DataAction> Actions[] = {
      {ClauseKind::Copy, Copy},
      {ClauseKind::Copyin, Copyin},
      {ClauseKind::Copyout, Copyout},
      {ClauseKind::Create, Create},
      {ClauseKind::Present, Present},
      {ClauseKind::NoCreate, NoCreate},
      {ClauseKind::Deviceptr, Deviceptr},
      {ClauseKind::Attach, Attach},
      {ClauseKind::Detach, Detach},
      {ClauseKind::Delete, Delete},
      {ClauseKind::Host, UpdateSelf},
      {ClauseKind::Device, UpdateDevice},
      {ClauseKind::UseDevice, UseDevice},
      {ClauseKind::DeviceResident, DeviceResident},
      {ClauseKind::Link, Link}};
  for (const auto &[Written, Action] : Actions)
    if (Written == Kind)
      return Action;
  return std::nullopt;
}

void readControlClauses(const Directive &Written, InputMaker InputFor, ir::Construct &Result) {
  for (const Clause &Each : Written.Clauses)
    readControlClause(Each, InputFor, Result);
}

void readLoopClauses(const Directive &Written, const LoopArguments &Lower, ir::LoopClauses &Acc) {
  for (const Clause &Each : Written.Clauses)
    readLoopClause(Each, Lower, Acc);
}

} // namespace gangway
