# Gangway compiles only the file with directives. The usual compiler does the rest, and links.
ACC = -acc
VPATH = ../src

area: main.o area.o
	$(CC) $^ $(shell pkg-config --libs gangway) -o $@

area.o: area.c area.h
	$(shell pkg-config --variable=cc gangway) $(ACC) -c $< -o $@
