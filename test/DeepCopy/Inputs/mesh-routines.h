struct Mesh {
  int cells, *width;
};

extern int widest;
#pragma acc declare copyin(widest)

#pragma acc routine seq
double weight(struct Mesh *mesh, int cell);
#pragma acc routine seq
void widen(struct Mesh *mesh, int cell);
#pragma acc routine seq
int widen_all(void);
