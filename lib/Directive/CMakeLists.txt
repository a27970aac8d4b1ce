gangway_stage(Directive CLANG
  SOURCES
    Declarations.cpp
    Grammar.cpp
    LoopPragmas.cpp
    Marker.cpp
    MarkerTokens.cpp
    Meaning.cpp
    Parse.cpp
    PragmaHandler.cpp
    Print.cpp
    Validate.cpp
  USES IR
)
