gangway_stage(Host CLANG
  SOURCES
    ComputeLauncher.cpp
    DeviceNames.cpp
    DirectiveLauncher.cpp
    Dispatch.cpp
    Edits.cpp
    Extents.cpp
    Host.cpp
    HostExpr.cpp
    Instances.cpp
    Launchers.cpp
    LoopContents.cpp
    ModuleText.cpp
    Quiet.cpp
    QuietCode.cpp
    Relocate.cpp
    RepeatedTransfers.cpp
    Rewrite.cpp
    Selectors.cpp
    Shadows.cpp
  USES Frontend Plan Advice Transform Emit)
