gangway_stage(Checks
  SOURCES
    Advice/Advice.cpp
    Advice/AsyncRegions.cpp
    Advice/DoubleLiterals.cpp
    Advice/ScatteredLanes.cpp
    Advice/WideSchedules.cpp
    Warnings/Globals.cpp
    Warnings/Races.cpp
    Warnings/Strict.cpp
    Checks.cpp
  USES Plan)
