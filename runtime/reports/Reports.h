// What the environment can ask the runtime to report. Each report observes the stream of
// activities.
#pragma once

namespace gangway::runtime {

/// NOTIFY and DEBUG: a line on stderr for each activity.
void startNotifying();

/// Starts the reports that the environment asks for, before the first device is opened.
void startReports();

} // namespace gangway::runtime
