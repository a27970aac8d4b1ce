gangway_stage(Normalize
  SOURCES
    Census.cpp
    Exclusive.cpp
    Forward.cpp
    Inline.cpp
    Normalize.cpp
    Peephole.cpp
    Rename.cpp
    Restructure.cpp
    Simplify.cpp
    Split.cpp
    Tidy.cpp
  USES Analysis
)
