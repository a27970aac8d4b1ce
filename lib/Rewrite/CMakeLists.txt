gangway_stage(Rewrite CLANG
  SOURCES
    Rewrite.cpp
    Directives/DeviceNames.cpp
    Directives/Directives.cpp
    Directives/Dispatch.cpp
    Directives/RegionEntry.cpp
    Directives/Shadows.cpp
    Multicore/Atomics.cpp
    Multicore/Binding.cpp
    Multicore/LoopText.cpp
    Multicore/Multicore.cpp
    Multicore/OpenMP.cpp
    Templates/Instances.cpp
    Templates/Selectors.cpp
    Text/Edits.cpp
    Text/Extents.cpp
    Text/Mentions.cpp
    Text/Relocate.cpp
    Waits/LoopContents.cpp
    Waits/QuietCode.cpp
    Waits/RepeatedTransfers.cpp
    Waits/WaitElision.cpp
  USES Frontend Launcher Checks)
target_include_directories(GangwayRewrite PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
