// What the environment can ask the runtime to report. Each report observes the stream of
// activities.
#pragma once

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
/// Lets a tool in the program, and those that ACC_PROFLIB names, register their callbacks.
void loadTools();

/// A grid or a block: "128", "32x4".
std::string describeExtents(unsigned X, unsigned Y, unsigned Z);

} // namespace gangway::runtime
