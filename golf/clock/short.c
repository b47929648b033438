/* Undoes a chain of + - / from 0 in integers, and prints it on the way back. See docs/golf-c.md. */
char s[6];

f(m, v) {
    int i = 16, b, d;
    for (; --i && !(
        b = 1 << i % 5,
        d = s[i % 5] - 48,
        m & b && (m - b
            ? i % 3 - 1 | d && f(m - b, i % 3 - 1 ? v + d - i % 3 * d : v * d)
                && printf(")%c%d", "-/+"[i % 3], d)
            : v == d && printf("(((%d", d))
    ););
    return i;
}

main() {
    for (; gets(s);) puts(f(27, 0) ? "" : "impossible");
    return 0;
}
