gangway_stage(Report
  SOURCES
    Feedback.cpp
    Json.cpp
    Kernels.cpp
    Sarif.cpp
  USES Toolchain)
