gangway_stage(Transform
  SOURCES
    Bindings.cpp
    EarlyLoads.cpp
    GangTotals.cpp
    Hazards.cpp
    Interleave.cpp
    Iterations.cpp
    LaunchValues.cpp
    Partition.cpp
    Reduce.cpp
    SingleMode.cpp
    Storage.cpp
    Subscripts.cpp
    Team.cpp
    TeamCalls.cpp
    Transform.cpp
  USES Plan)
