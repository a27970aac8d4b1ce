# A makefile as it would be written for nvc. Build with: make CC=gangway-cc
ACC = -acc
CFLAGS = -fast $(ACC) -Minfo=accel -MMD
VPATH = ../src

area: main.o area.o
	$(CC) $(ACC) $^ -o $@

-include *.d
