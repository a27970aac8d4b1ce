gangway_stage(Frontend CLANG
  SOURCES
    ClauseTypes.cpp
    DataItems.cpp
    Frontend.cpp
    HostLiveness.cpp
    Lower.cpp
    LowerAtomics.cpp
    LowerCalls.cpp
    LowerCaptures.cpp
    LowerDirectives.cpp
    LowerErrors.cpp
    LowerFunctions.cpp
    LowerGlobals.cpp
    LowerInitializers.cpp
    LowerLValues.cpp
    LowerLibrary.cpp
    LowerLibraryTable.cpp
    LowerLoops.cpp
    LowerObjects.cpp
    LowerOperators.cpp
    LowerScopes.cpp
    LowerStatements.cpp
    LowerTypes.cpp
    LowerValues.cpp
    Occurrences.cpp
  USES IR Directive Analysis)
