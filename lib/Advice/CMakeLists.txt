gangway_stage(Advice
  SOURCES
    Advice.cpp
    AsyncRegions.cpp
    DoubleLiterals.cpp
    ScatteredLanes.cpp
    WideSchedules.cpp
  USES Plan)
