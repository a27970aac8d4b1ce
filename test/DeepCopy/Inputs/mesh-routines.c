#include "mesh-routines.h"

int widest = 2;

double weight(struct Mesh *mesh, int cell) { return mesh->cells + cell; }
void widen(struct Mesh *mesh, int cell) { mesh->width[cell] = 40; }
int widen_all(void) { return widest = 40; }
