int scale;
#pragma acc declare create(scale)

#pragma acc routine seq
int scaled(int x) { return x * scale; }
