gangway_stage(IR OPTIMIZED
  SOURCES
    Builder.cpp
    Effects.cpp
    Fold.cpp
    Intrinsics.cpp
    Module.cpp
    Printer.cpp
    Syntax.cpp
    Verifier.cpp
    Walk.cpp
)
