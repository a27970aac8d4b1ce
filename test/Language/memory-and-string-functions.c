// RUN: %check-run %s
// RUN: %check-run %s -O2 -D_FORTIFY_SOURCE=2
#include "on_both.h"
#include <ctype.h>
#include <string.h>

static void strings(int four) {
  char *text = malloc(16);
  int *zeros = calloc(four, sizeof(int));
  assert(text && zeros && zeros[3] == 0);
  strcat(strcpy(text, "gang"), "way");
  assert(strlen(text) == 7 && strcmp(text, "gangway") == 0 && strncmp(text, "gangs", four) == 0);
  assert(strcmp(text, "gap") < 0 && strchr(text, 'g') == text && strrchr(text, 'g') == text + 3);
  assert(strstr(text, "way") == text + four && !strstr(text, "wax") && !memchr(text, 'y', four));
  memmove(text + 1, text, four);
  assert(memcmp(text, "ggangay", 8) == 0);
  memset(text, 'x', four);
  strncpy(text, "a", 2);
  memcpy(zeros, text, four);
  assert(text[1] == 0 && text[2] == 'x' && zeros[0] == 0x78780061);
  assert((isdigit)('0' + four) && (toupper)(text[0]) == 'A');
  assert(isalpha(text[0]) && !isspace(text[0]) && tolower('A' + four) == 'e');
  free(text);
  free(zeros);
}

int main(void) { ON_BOTH(strings(4)); }
