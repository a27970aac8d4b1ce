# A makefile as one would write it for nvfortran.
FFLAGS = -fast -Minfo=accel -Mpreprocess -module modules -MMD $(ACC)
OBJECTS = state.o model.o solver.o main.o

program: $(OBJECTS)
	$(FC) $(FFLAGS) $^ -o $@
%.o: %.f90
	$(FC) $(FFLAGS) -c $<
%.o: %.F90
	$(FC) $(FFLAGS) -c $< -o $@

model.o: state.o
solver.o main.o: model.o
-include solver.d
