??=include <stdio.h>
 /* a comment
    before */ # /* and inside */ include "stddef.h"
#define TWICE(x) ((x) + \
    (x))
#define PAIR (1, 2)
#define JOIN(a, b) a ## b
#define EMPTY/**/(3)
#
#if 0
it isn't C in here
#endif
#ifdef NEVER
#error don't
#endif

in\
t ma??/
in(void)
??<
    int a??(3??) = {1, 0x1F, 017}, JOIN(b, c) = 4, *p = a;
    double d = 1.e+3 + .5E-2 + 1\
0.;
    bc = bc+++a[0] - -a[1] + +a[2] / *p //* a comment, after a division */ 2;
    bc <<= 1; bc ??'= ??-bc ??! 1; bc = bc --> 0 ? PAIR : EMPTY;
    printf("/* not a comment */ // \" ??/" ?\
?= %d %f\n" "joined", TWICE(bc), d);
    return '"' + '\'' + '??/'' + L'x' + sizeof L"wide" + '\\';
??>
