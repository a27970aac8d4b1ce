# What compiled programs link with. It is optimised whatever the build type, since users' programs
# are timed with it, and it uses no LLVM.
add_compile_options(-O2)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/include)

# The build tree mirrors an install, so the compiler finds these beside its own folder.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header ${headers})
  add_custom_command(
    OUTPUT ${PROJECT_BINARY_DIR}/${header}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${header} ${PROJECT_BINARY_DIR}/${header}
    DEPENDS ${header}
    COMMENT "Copying ${header}")
endforeach()
list(TRANSFORM headers PREPEND ${PROJECT_BINARY_DIR}/)
add_custom_target(gangway_headers ALL DEPENDS ${headers})

add_library(gangway_objects OBJECT
  api/CudaSymbols.cpp
  api/DataRoutines.cpp
  api/DeviceRoutines.cpp
  api/Directives.cpp
  api/FortranArguments.cpp
  api/FortranDataRoutines.cpp
  api/FortranRoutines.cpp
  api/FortranHost.cpp
  api/Fusion.cpp
  api/MemoryRoutines.cpp
  api/Operands.cpp
  api/OtherNames.cpp
  api/QueueRoutines.cpp
  api/Region.cpp
  api/Retired.cpp
  api/Shapes.cpp
  api/Waits.cpp
  core/Activity.cpp
  core/Allocator.cpp
  core/Audit.cpp
  core/Context.cpp
  core/Failure.cpp
  core/Finalizers.cpp
  core/HostAccess.cpp
  core/KeptLaunches.cpp
  core/LazyBlocks.cpp
  core/Modules.cpp
  core/Pages.cpp
  core/PresentTable.cpp
  core/Queue.cpp
  core/Runtime.cpp
  core/Section.cpp
  core/Settings.cpp
  core/Traps.cpp
  cuda/CudaDevice.cpp
  cuda/CudaPlatform.cpp
  cuda/Driver.cpp
  cuda/Graphs.cpp
  data/Assembly.cpp
  data/Attachments.cpp
  data/Changes.cpp
  data/Gathering.cpp
  data/InferredSections.cpp
  data/LoadedPointers.cpp
  data/Lookup.cpp
  data/Mapper.cpp
  data/MapperExit.cpp
  data/Members.cpp
  data/MovedPointers.cpp
  data/PlainItems.cpp
  parts/Containers.cpp
  parts/InnerContainers.cpp
  parts/KernelView.cpp
  parts/Links.cpp
  parts/MovedLinks.cpp
  parts/PartCopies.cpp
  parts/PartWalk.cpp
  parts/WalkMemory.cpp
  parts/WatchedBounds.cpp
  parts/Ways.cpp
  heap/Heap.cpp
  heap/Pool.cpp
  host/Comparison.cpp
  host/Differences.cpp
  host/Multicore.cpp
  host/Privates.cpp
  host/Reductions.cpp
  host/RegionData.cpp
  reports/Callbacks.cpp
  reports/DeviceTimer.cpp
  reports/Notify.cpp
  reports/Nvtx.cpp
  reports/Reports.cpp
  reports/Timing.cpp
  reports/Trace.cpp
  transfer/CallbackStaging.cpp
  transfer/CopyTeam.cpp
  transfer/DeferredWork.cpp
  transfer/Pipeline.cpp
  transfer/StagingThread.cpp
  transfer/Threads.cpp
  transfer/Transfers.cpp)
target_compile_options(gangway_objects PRIVATE -fno-semantic-interposition)
target_compile_definitions(gangway_objects PRIVATE GANGWAY_VERSION="${PROJECT_VERSION}")
target_include_directories(gangway_objects SYSTEM PRIVATE ${GANGWAY_CUDA_INCLUDE})

# A shared library's name carries the version of abi.h.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/gangway/abi.h)
file(STRINGS include/gangway/abi.h abi_version REGEX "^#define GANGWAY_ABI_VERSION ")
string(REGEX MATCH "[0-9]+" abi_version "${abi_version}")

add_library(gangway STATIC $<TARGET_OBJECTS:gangway_objects>)
add_library(gangway_shared SHARED $<TARGET_OBJECTS:gangway_objects>)
set_target_properties(gangway_shared PROPERTIES
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
  OUTPUT_NAME gangway
  SOVERSION ${abi_version})
# The copy threads and the exit handler outlive any dlclose.
target_link_options(gangway_shared PRIVATE
  LINKER:-z,nodelete LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
foreach(library gangway gangway_shared)
  target_include_directories(${library} INTERFACE . include)
  target_link_libraries(${library} PUBLIC ${CMAKE_DL_LIBS} pthread)
  add_dependencies(${library} gangway_headers)
endforeach()

# Linked only for the memory modes that move the program's heap.
add_library(gangway_heap STATIC heap/Wrappers.cpp)
target_compile_options(gangway_heap PRIVATE -fno-builtin)

# Linked into programs that are built without OpenMP.
add_library(gangway_timers STATIC openmp/Timers.cpp)

add_subdirectory(emulator)
