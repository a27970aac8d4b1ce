gangway_stage(Pipeline
  SOURCES
    Pipeline.cpp
    Symbols.cpp
  USES Normalize Plan Checks Transform Emit Launcher)
