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
    ModuleText.cpp
    Quiet.cpp
    QuietCode.cpp
    Relocate.cpp
    Rewrite.cpp
    Selectors.cpp
    Shadows.cpp
  USES Frontend Plan Transform Emit)
