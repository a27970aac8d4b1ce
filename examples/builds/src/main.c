#include "area.h"
#include <stdio.h>

int main(void) { printf("area = %.6f\n", area(10000)); }
