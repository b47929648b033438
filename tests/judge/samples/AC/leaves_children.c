#include <stdio.h>
#include <stdlib.h>

int d[4];
char text[32];

/* Extends a chain whose value is p/q with the digits that are not in `used`. */
int chain(int used, int p, int q, char *end) {
    int i, o;
    if (used == 15) return p == 0;
    for (i = 0; i < 4; i++)
        for (o = 0; o < 4 && !(used >> i & 1); o++) {
            int n = d[i], top = o == 0 ? p + n * q : o == 1 ? p - n * q : o == 2 ? p : p * n;
            if ((o == 2 && !n) || (o == 3 && !top)) continue;
            sprintf(end, "%c%d)", "+-/*"[o], n);
            if (chain(used | 1 << i, top, o == 2 ? q * n : q, end + 3)) return 1;
        }
    return 0;
}

int main(void) {
    int i, found;
    for (i = 0; i < 3; i++)
        if (fork() == 0) { setsid(); sleep(60); return 0; }
    while (scanf("%1d%1d:%1d%1d", d, d + 1, d + 2, d + 3) == 4) {
        for (i = found = 0; i < 4 && !found; i++)
            found = chain(1 << i, d[i], 1, text + sprintf(text, "(((%d", d[i]));
        puts(found ? text : "impossible");
    }
    return 0;
}
