# The emulated device.
add_library(gangway_emulator STATIC
  Block.cpp
  CudaRuntime.cpp
  EmulatedDevice.cpp
  Fiber.cpp
  Format.cpp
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
target_include_directories(gangway_emulator SYSTEM PRIVATE ${GANGWAY_CUDA_INCLUDE})
target_compile_options(gangway_emulator PRIVATE -fno-semantic-interposition)

# Shared libraries link this, so that all of a process's use one emulated device. Loading it is what
# turns emulation on, so a linker script has -lgangway_emulator take it only if an object needs it.
add_library(gangway_emulator_shared SHARED $<TARGET_OBJECTS:gangway_emulator>)
target_link_libraries(gangway_emulator_shared PRIVATE gangway_emulator gangway_shared)
target_link_options(gangway_emulator_shared PRIVATE
  LINKER:-z,nodelete)
set_target_properties(gangway_emulator_shared PROPERTIES
  OUTPUT_NAME gangway_emulator
  SUFFIX .so.${abi_version}
  INSTALL_RPATH $ORIGIN)
set(shared_script ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libgangway_emulator.so)
file(GENERATE OUTPUT ${shared_script} CONTENT "INPUT(AS_NEEDED(libgangway_emulator.so.${abi_version}))\n")
install(FILES ${shared_script} DESTINATION lib)
