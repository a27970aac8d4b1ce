gangway_stage(Checks
  SOURCES
    Checks.cpp
    Advice/Advice.cpp
    Advice/AsyncRegions.cpp
    Advice/DoubleLiterals.cpp
    Advice/FewThreads.cpp
    Advice/ScatteredLanes.cpp
    Advice/WideSchedules.cpp
    Warnings/Globals.cpp
    Warnings/PrintfResults.cpp
    Warnings/Races.cpp
    Warnings/Strict.cpp
  USES Plan)
