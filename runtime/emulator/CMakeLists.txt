# The emulated device.
add_library(gangway_emulator STATIC
  Block.cpp
  EmulatedDevice.cpp
  Fiber.cpp
  Launch.cpp
  Memory.cpp
  Settings.cpp
  Streams.cpp
  check/Checker.cpp
  check/Copies.cpp
  check/Findings.cpp
  check/HostChecks.cpp
  check/KernelChecks.cpp
  check/QueueChecks.cpp)
include(${PROJECT_SOURCE_DIR}/cmake/BoostContext.cmake)
target_compile_options(gangway_emulator PRIVATE -fno-semantic-interposition)
