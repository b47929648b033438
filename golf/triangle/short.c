/* Deals the numbers in turn to three weights. See docs/golf-c.md. */
m, n;

f(m, x, y, z) {
    int b = 21;
    for (n += !m & x == y & y == z; b--;)
        if (m >> b & 1) f(m ^ 1 << b, y, z, abs(x + b));
}

main(v) {
    for (; ~scanf("%d", &v);)
        if (m += 1 << v, getchar() < 32)
            f(m, -m, -m, -m), m = n = !printf("%d\n", n);
    return 0;
}
