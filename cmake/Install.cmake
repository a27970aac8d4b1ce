# The programs find include/ and lib/ beside their own folder, so the prefix can be moved. That is
# also why these folders are not GNUInstallDirs'.
install(TARGETS gangway-cc gangway-c++ gangway-translate gangway-info
                gangway gangway_shared gangway_emulator gangway_heap
  RUNTIME DESTINATION bin
  ARCHIVE DESTINATION lib
  LIBRARY DESTINATION lib)
install(DIRECTORY runtime/include/ DESTINATION include)
install(DIRECTORY docs/ examples DESTINATION share/doc/gangway)
