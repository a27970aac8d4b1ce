gangway_stage(Rewrite CLANG
  SOURCES
    Rewrite.cpp
    Advice/LoopContents.cpp
    Advice/RepeatedTransfers.cpp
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
    Waits/Stretches.cpp
  USES Frontend Launcher Checks)
target_include_directories(GangwayRewrite PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
