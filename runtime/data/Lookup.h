// Finds the data of an item in the present table, and says what is wrong where it cannot be used.
#pragma once

#include "core/Context.h"

namespace gangway::runtime {

/// The mapping that the level refers to, or null. Stops the program if only part of the data is
/// present, unless the item is one that may use such a part.
Mapping *lookUp(Context &C, const Level &L);
/// The same, as an event for the reports.
Mapping *findMapping(Context &C, const Level &L);

/// Whether absent data needs nothing done, because there is none or the device uses the host's.
bool needsNoCopy(Context &C, const Level &L);
[[noreturn]] void failAbsent(Context &C, const Level &L);
/// Stops the program if Data reaches into what M has room for but no clause has named.
void refuseGaps(Context &C, const Level &L, const Mapping &M, const Section &Data);
/// Stops it if the level is to be copied, and is so long that it leaves the program's memory. That
/// comes before an allocation, which would fail with a message that hides the cause.
void refuseWildSection(Context &C, const Level &L);

/// For data of which a region is sure to use more than is present.
void warnOfExcess(const char *Name, const Mapping &Present);

} // namespace gangway::runtime
