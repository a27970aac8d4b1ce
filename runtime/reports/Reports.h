// What the environment can ask the runtime to report. Each report observes the stream of
// activities.
#pragma once

#include "core/Activity.h"

#include <optional>
#include <string>

namespace gangway::runtime {

/// Starts the reports that are asked for, before the driver is loaded.
void startReports();

/// NOTIFY and DEBUG: a line on stderr for each activity.
void startNotifying();
/// TIME: a summary on stderr at exit.
void startTiming();
/// TRACE: a timeline in a file.
void startTracing();
/// Ranges for Nsight and the like, if such a tool is attached.
void startNvtx();
/// Lets a tool in the program, and those that ACC_PROFLIB names, register their callbacks.
void loadTools();

/// Whether timelines show the activity, and under what title: "upload a[0:n]".
bool isOnTimeline(const Activity &A);
std::string titleOf(const Activity &A);

/// This process's number, if mpirun, srun or the like has started more than one.
std::optional<unsigned> rankAmongSeveral();

/// A grid or a block: "128", "32x4".
std::string describeExtents(unsigned X, unsigned Y, unsigned Z);

} // namespace gangway::runtime
