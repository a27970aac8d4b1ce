# The emulated device. The two functions that it needs of Boost.Context are copied into the archive,
# so that a user's link needs no Boost.
find_path(GANGWAY_BOOST_INCLUDE_DIR boost/context/detail/fcontext.hpp REQUIRED)
find_library(GANGWAY_BOOST_CONTEXT libboost_context.a REQUIRED)
add_custom_command(
  OUTPUT fcontext.o
  COMMAND ${CMAKE_LINKER} -r -u make_fcontext -u jump_fcontext ${GANGWAY_BOOST_CONTEXT} -o fcontext.o
  DEPENDS ${GANGWAY_BOOST_CONTEXT}
  COMMENT "Extracting Boost.Context's stack switch")

add_library(gangway_emulator STATIC
  Block.cpp
  EmulatedDevice.cpp
  Fiber.cpp
  Launch.cpp
  Memory.cpp
  Settings.cpp
  Streams.cpp
  fcontext.o)
target_include_directories(gangway_emulator SYSTEM PRIVATE ${GANGWAY_BOOST_INCLUDE_DIR})
target_compile_options(gangway_emulator PRIVATE -fno-semantic-interposition)
