gangway_stage(FortranDriver CLANG
  SOURCES FortranCommand.cpp FortranFlags.cpp FortranJob.cpp Gfortran.cpp
  USES Driver Fortran)
