#include "Driver/Commands.h"

int main(int Count, const char **Words) { return gangway::runFortranCompiler(Count, Words); }
