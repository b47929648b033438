// Joins any two fractions until one is left, in exact integers. See docs/golf-javascript.md.
console.log(require("fs").readFileSync(0, "utf8").replace(/.+\n(.+)\n(.+)/g, (f, s, t) => (
    f = (...l) => l.some(([a, x = a, b = 1], i) => l.some(([c, y = c, d = 1], j) => d && (i - j
        ? [a * d, a * d + c * b, a * d - c * b, a * c].some((n, o) => f(
            [n, "(" + x + "/+-*"[o] + y + ")", b * (o ? d : c)],
            ...l.filter((_, k) => k - i && k - j)
        ))
        : r = !l[1] & a == t * b && x)))
)(...s.matchAll(/\d+/g)) ? r : "impossible"))
