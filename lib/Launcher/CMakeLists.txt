gangway_stage(Launcher
  SOURCES
    ComparisonText.cpp
    ComputeLauncher.cpp
    DirectiveLauncher.cpp
    HostExpr.cpp
    HostPlan.cpp
    Launchers.cpp
    ModuleText.cpp
    MulticoreText.cpp
    StoredPointers.cpp
    TypeTable.cpp
  USES Plan)
