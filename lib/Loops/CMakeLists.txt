gangway_stage(Loops
  SOURCES
    Distribute.cpp
    Draft.cpp
    Flags.cpp
    Inductions.cpp
    Interchange.cpp
    LocalCounters.cpp
    Loops.cpp
    MergeGuards.cpp
    PureCalls.cpp
    RecheckExtrema.cpp
    ScratchArrays.cpp
    StepsInTests.cpp
  USES Analysis)
