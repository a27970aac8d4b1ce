# The programs find include/ and lib/ beside their own folder, so the prefix can be moved. That is
# also why these folders are not GNUInstallDirs'.
set(products gangway-cc gangway-c++ gangway-translate gangway-info
             gangway gangway_shared gangway_emulator gangway_emulator_shared gangway_heap gangway_timers)
if(GANGWAY_FORTRAN)
  list(APPEND products gangway-fc)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/gangway DESTINATION lib)
endif()
add_custom_target(products DEPENDS ${products})
install(TARGETS ${products}
  RUNTIME DESTINATION bin
  ARCHIVE DESTINATION lib
  LIBRARY DESTINATION lib)
install(DIRECTORY runtime/include/ DESTINATION include)
install(DIRECTORY docs examples DESTINATION share/doc/gangway)
install(FILES README.md DESTINATION share/doc/gangway)

# The rest is laid out in the build tree, which then serves as a prefix too, and copied from there.
include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/lib/cmake/Gangway)
write_basic_package_version_file(${package}/GangwayConfigVersion.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/package/GangwayConfig.cmake ${package}/ COPYONLY)
configure_file(cmake/package/swap-compiler.sh ${package}/ COPYONLY)
configure_file(cmake/package/Compiler.cmake ${package}/Compiler-C.cmake COPYONLY)
configure_file(cmake/package/Compiler.cmake ${package}/Compiler-CXX.cmake COPYONLY)
configure_file(cmake/package/gangway.pc.in lib/pkgconfig/gangway.pc @ONLY)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake ${PROJECT_BINARY_DIR}/lib/pkgconfig DESTINATION lib)

# nvc's names, for builds that have them written in. They stay off the PATH until a user adds them.
set(aliases ${PROJECT_BINARY_DIR}/libexec/gangway)
file(MAKE_DIRECTORY ${aliases})
foreach(name nvc pgcc)
  file(CREATE_LINK ../../bin/gangway-cc ${aliases}/${name} SYMBOLIC)
endforeach()
foreach(name nvc++ pgc++ pgCC)
  file(CREATE_LINK ../../bin/gangway-c++ ${aliases}/${name} SYMBOLIC)
endforeach()
if(GANGWAY_FORTRAN)
  foreach(name nvfortran pgfortran pgf90)
    file(CREATE_LINK ../../bin/gangway-fc ${aliases}/${name} SYMBOLIC)
  endforeach()
endif()
install(DIRECTORY ${aliases} DESTINATION libexec)
