gangway_stage(Analysis
  SOURCES
    Liveness.cpp
    LoopShape.cpp
    Reductions.cpp
    Syntax.cpp
    Uses.cpp
  USES IR)
