// Writes a sequential loop whose elements are kept in registers, as its Recurrence says:
//
//   double x_back1 = x[0];
//   for (unsigned chunk = 0; chunk < trips; chunk += count) {
//     load_strip<8>(d_strip, &d[1 + chunk], 1, count, rows);
//     for (unsigned step = 0; step < 8; ++step)          // unrolled
//       if (step < count) {
//         double d_now = d_strip[step], x_now;
//         x_now = d_now - x_back1;
//         x_strip[step] = x_now;
//         x_back1 = x_now;
//       }
//     store_strip<8>(x_strip, &x[1 + chunk], 1, count, rows);
//   }
#pragma once

#include "Plan/Model/Recurrence.h"

namespace gangway {

/// A Block that does what Plan's loop does, in the region's terms. WalksRows tells whether the
/// lanes of a warp are all there to move each other's strips.
ir::Stmt *holdInRegisters(ir::Module &M, const Recurrence &Plan, const ir::Expr *WalksRows);

} // namespace gangway
