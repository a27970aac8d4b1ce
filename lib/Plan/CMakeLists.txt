gangway_stage(Plan
  SOURCES
    Batches.cpp
    Data.cpp
    Globals.cpp
    HostValues.cpp
    Kernels.cpp
    Lanes.cpp
    Launch.cpp
    Levels.cpp
    LoopFacts.cpp
    Nests.cpp
    Plan.cpp
    Schedule.cpp
    Scheduler.cpp
    Summary.cpp
    Tallies.cpp
  USES Analysis IR)
