#include "Driver/Commands.h"

int main(int Count, const char **Words) {
  return gangway::runCompiler(gangway::Tool::CxxCompiler, Count, Words);
}
