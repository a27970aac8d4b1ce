// Whether an expression may be evaluated early, twice or not at all, and its effects with calls
// followed. Given `double sq(double x) { return x * x; }`:
//
//                   early   twice, or not at all
//   n * 2           yes     yes
//   a[i] / k        no      yes
//   sq(t)           no      yes, if a UseAnalysis is given to look into `sq`
//   i++             no      no
//
// These speak of the expression alone. Whether its operands have the same values in another place
// is a question for Uses.h and the alias oracle. IR/Effects.h has the kinds of effect.
#pragma once

#include "IR/Effects.h"

namespace gangway {

class UseAnalysis;

/// Like ir::effectsOf, but a call has only the effects that its callee has outside its own locals.
/// It may always trap.
ir::May effectsOf(UseAnalysis &Use, const ir::Expr &Code);

/// Whether Value may be evaluated any number of times, or not at all, in place of once.
bool isRepeatable(const ir::Expr &Value);
bool isRepeatable(UseAnalysis &Use, const ir::Expr &Value);
/// Whether Value may also be evaluated where the program would not have reached it.
bool isSpeculatable(const ir::Expr &Value);

} // namespace gangway
