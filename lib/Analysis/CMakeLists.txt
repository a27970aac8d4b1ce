find_path(ISL_INCLUDE_DIR isl/set.h REQUIRED)
find_library(ISL_LIBRARY isl REQUIRED)

gangway_stage(Analysis
  SOURCES
    Outline.cpp
    Syntax.cpp
    Loops/ClosedForms.cpp
    Loops/DependenceGraph.cpp
    Loops/Dependences.cpp
    Loops/LoopShape.cpp
    Loops/PairTest.cpp
    Loops/Reductions.cpp
    Loops/Reuse.cpp
    Loops/Strides.cpp
    Loops/SureConflicts.cpp
    Loops/Trip.cpp
    Loops/Windows.cpp
    Memory/AccessExprs.cpp
    Memory/AccessTypes.cpp
    Memory/Accesses.cpp
    Memory/AliasRules.cpp
    Memory/Aliasing.cpp
    Memory/Clobbers.cpp
    Memory/CountedLoops.cpp
    Memory/Effects.cpp
    Memory/EntryValues.cpp
    Memory/Fields.cpp
    Memory/FunctionSummaries.cpp
    Memory/Liveness.cpp
    Memory/Oracle.cpp
    Memory/OtherNames.cpp
    Memory/Paths.cpp
    Memory/PointerValues.cpp
    Memory/PointsTo.cpp
    Memory/Purity.cpp
    Memory/SectionBounds.cpp
    Memory/Sections.cpp
    Memory/Uses.cpp
    Parts/BoundWatcher.cpp
    Parts/LoadedBounds.cpp
    Parts/PartPaths.cpp
    Parts/ReachedParts.cpp
    Parts/RowBounds.cpp
    Symbolic/Algebra.cpp
    Symbolic/Deadline.cpp
    Symbolic/Extremes.cpp
    Symbolic/Formula.cpp
    Symbolic/IntegerSets.cpp
    Symbolic/Intervals.cpp
    Symbolic/Polynomial.cpp
    Symbolic/Ranges.cpp
    Symbolic/Symbols.cpp
    Symbolic/Values.cpp
    Symbolic/Wrapping.cpp
  USES IR
  LIBRARIES ${ISL_LIBRARY})
target_include_directories(GangwayAnalysis SYSTEM PRIVATE ${ISL_INCLUDE_DIR})
