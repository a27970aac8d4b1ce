gangway_stage(Plan
  SOURCES
    Batches.cpp
    Data.cpp
    HostValues.cpp
    Kernels.cpp
    Launch.cpp
    Levels.cpp
    LoopFacts.cpp
    Plan.cpp
    Schedule.cpp
    Scheduler.cpp
    Summary.cpp
    Tallies.cpp
  USES Analysis IR)
