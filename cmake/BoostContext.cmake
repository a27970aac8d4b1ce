# Gives gangway_emulator the stack switch of Boost.Context, so that a user's link need not name Boost.
find_path(GANGWAY_BOOST_INCLUDE_DIR boost/context/detail/fcontext.hpp REQUIRED)
find_library(GANGWAY_BOOST_CONTEXT NAMES libboost_context.a boost_context NAMES_PER_DIR REQUIRED)
target_include_directories(gangway_emulator SYSTEM PRIVATE ${GANGWAY_BOOST_INCLUDE_DIR})

if(GANGWAY_BOOST_CONTEXT MATCHES "\\.a$")
  add_custom_command(
    OUTPUT fcontext.o
    COMMAND ${CMAKE_LINKER} -r -u make_fcontext -u jump_fcontext ${GANGWAY_BOOST_CONTEXT} -o fcontext.o
    DEPENDS ${GANGWAY_BOOST_CONTEXT}
    COMMENT "Extracting Boost.Context's stack switch")
  target_sources(gangway_emulator PRIVATE fcontext.o)
else()
  # conda-forge has only the shared library. A linker script that names it takes the archive's place.
  set(script ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/libgangway_emulator.a)
  file(GENERATE OUTPUT ${script}
    CONTENT "INPUT(libgangway_emulator_core.a AS_NEEDED(\"${GANGWAY_BOOST_CONTEXT}\"))\n")
  install(FILES ${script} DESTINATION lib)
  set_target_properties(gangway_emulator PROPERTIES OUTPUT_NAME gangway_emulator_core)
  target_link_libraries(gangway_emulator INTERFACE ${GANGWAY_BOOST_CONTEXT})
endif()
