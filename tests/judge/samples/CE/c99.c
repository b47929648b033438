#include <stdio.h>

int main(void) {
    for (int i = 0; i < 1; i++)
        continue;
    return 0;
}
