gangway_stage(Launcher
  SOURCES
    CallTables.cpp
    ComparisonText.cpp
    FusedLauncher.cpp
    ComputeLauncher.cpp
    DirectiveLauncher.cpp
    HostExpr.cpp
    HostPlan.cpp
    Launchers.cpp
    LoneVariables.cpp
    ModuleText.cpp
    MulticoreText.cpp
    Operands.cpp
    PartText.cpp
    StoredPointers.cpp
    TypeTable.cpp
  USES Transform Plan)
