gangway_stage(Toolchain
  SOURCES
    Architectures.cpp
    DeviceLink.cpp
    Embed.cpp
    Emulate.cpp
    EmulateChecks.cpp
    EmulateHost.cpp
    EmulateLibraries.cpp
    EmulateUses.cpp
    Files.cpp
    GpuCompile.cpp
    Gpus.cpp
    LinkRecord.cpp
    Nvrtc.cpp
    RegisterLimit.cpp
    Resources.cpp
    Toolkit.cpp
  LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(GangwayToolchain PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
target_include_directories(GangwayToolchain SYSTEM PRIVATE ${GANGWAY_CUDA_INCLUDE})
set_property(SOURCE Toolkit.cpp PROPERTY COMPILE_DEFINITIONS GANGWAY_CUDA_ROOT="${GANGWAY_CUDA_ROOT}")
