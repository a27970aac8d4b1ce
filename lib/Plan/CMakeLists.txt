gangway_stage(Plan
  SOURCES
    Data.cpp
    HostValues.cpp
    Kernels.cpp
    Launch.cpp
    Levels.cpp
    LoopFacts.cpp
    Plan.cpp
    Scheduler.cpp
    Summary.cpp
  USES Analysis IR)
