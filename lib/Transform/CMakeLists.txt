gangway_stage(Transform
  SOURCES
    Bindings.cpp
    EarlyLoads.cpp
    GangTotals.cpp
    Hazards.cpp
    Interleave.cpp
    Iterations.cpp
    Partition.cpp
    Reduce.cpp
    SingleMode.cpp
    Storage.cpp
    Team.cpp
    TeamCalls.cpp
    Transform.cpp
  USES Plan)
