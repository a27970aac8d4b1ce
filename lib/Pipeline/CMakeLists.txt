gangway_stage(Pipeline
  SOURCES
    Pipeline.cpp
    Symbols.cpp
  USES Normalize Loops Plan Checks Transform Emit Launcher)
