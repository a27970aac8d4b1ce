find_path(ISL_INCLUDE_DIR isl/set.h REQUIRED)
find_library(ISL_LIBRARY isl REQUIRED)

gangway_stage(Analysis OPTIMIZED
  SOURCES
    AccessExprs.cpp
    Accesses.cpp
    Algebra.cpp
    Aliasing.cpp
    Dependences.cpp
    Fields.cpp
    Formula.cpp
    IntegerSets.cpp
    Liveness.cpp
    LoopShape.cpp
    Outline.cpp
    Polynomial.cpp
    Reductions.cpp
    Sections.cpp
    Strides.cpp
    Symbols.cpp
    Syntax.cpp
    Uses.cpp
    Values.cpp
    Windows.cpp
  USES IR
  LIBRARIES ${ISL_LIBRARY})
target_include_directories(GangwayAnalysis SYSTEM PRIVATE ${ISL_INCLUDE_DIR})
