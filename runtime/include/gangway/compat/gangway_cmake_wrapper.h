/* Gangway adds this to the program by which CMake identifies a compiler. CMake finds the string in
 * the result, and loads the module that it names. */
__attribute__((__used__, __retain__)) static const char gangway_cmake_wrapper[] =
    "INFO:compiler_wrapper[" GANGWAY_CMAKE_WRAPPER "]";
