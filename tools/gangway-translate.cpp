#include "Driver/Commands.h"

int main(int Count, const char **Words) { return gangway::runTranslator(Count, Words); }
