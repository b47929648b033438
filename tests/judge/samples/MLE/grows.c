#include <stdlib.h>
#include <string.h>

char *volatile block;

int main(void) { for (;;) memset(block = malloc(1 << 20), 1, 1 << 20); }
