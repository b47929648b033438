/* Counts down through every expression tree, in exact fractions N/D, and replays the first hit aloud. */
a[129], n, M, x;
long N, D;

e(m) {
    int s = x % m & m, o = x % 4, p = N = a[m];
    n || printf(s ? "(" : "%d", p);
    return D = s
        ? x /= m,
          m = e(m - s),
          p = N,
          n || putchar("*-/+"[o]),
          e(s)
            ? n || printf(")"),
              s = m * N,
              N = o-- ? p * D + --o * s : p * N,
              o ? D * m : s
            : 0
        : M % m < 1;
}

main(k) {
    for (; ~scanf("%d", &n); puts(k ? "" : "impossible")) {
        for (k = M = 4; scanf("%d", a + M), n--;)
            k *= M *= 2;
        for (; x = k, e(M - 4) && N == D * a[M] ? n++ : --k;);
    }
    return 0;
}
