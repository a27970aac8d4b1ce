gangway_stage(Toolchain SOURCES
  Emulate.cpp
  EmulateChecks.cpp)
