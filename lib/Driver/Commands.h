// The programs in tools/. Each takes the arguments of main, and returns its exit status.
#pragma once

#include "Driver/Options/Options.h"

namespace gangway {

int runCompiler(Tool Program, int Count, const char **Words);
int runTranslator(int Count, const char **Words);
int runInfo(int Count, const char **Words);

} // namespace gangway
