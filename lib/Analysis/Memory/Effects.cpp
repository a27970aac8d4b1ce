#include "Analysis/Memory/Effects.h"
#include "Analysis/Memory/Uses.h"

namespace gangway {
using namespace ir;

May effectsOf(UseAnalysis &Use, const Expr &Code) {
  May Found = ir::effectsOf(Code);
  if (!may(Found, May::Call))
    return Found;
  const Uses Seen = Use.of(Code);
  if (Seen.CallsUnseen)
    return Found;
  const std::pair<May, bool> Known[] = {
      {May::Write, !Seen.Stored.empty() || Seen.writesMemory()},
      {May::BeAtomic, Seen.Atomic},
      {May::BeVolatile, Seen.Volatile},
      {May::UseHeap, Seen.UsesHeap},
      {May::Print, Seen.Prints},
      {May::Stop, Seen.Stops},
  };
  for (auto [Kind, Occurs] : Known)
    if (!Occurs)
      Found &= ~Kind;
  return Found;
}

bool isRepeatable(const Expr &Value) { return !may(Value, May::Act); }

bool isRepeatable(UseAnalysis &Use, const Expr &Value) {
  return !may(effectsOf(Use, Value), May::Act);
}

bool isSpeculatable(const Expr &Value) { return !may(Value, May::Act | May::Trap); }

} // namespace gangway
