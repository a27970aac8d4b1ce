gangway_stage(Loops
  SOURCES
    Loops.cpp
    RecheckExtrema.cpp
  USES Analysis)
