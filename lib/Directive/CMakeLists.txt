gangway_stage(Directive CLANG
  SOURCES
    Marker.cpp
)
