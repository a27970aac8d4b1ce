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

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/emulator/CMakeLists.txt)
  add_subdirectory(emulator)
endif()
