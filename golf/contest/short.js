// Joins any two fractions until one is left, in exact integers. See docs/golf-javascript.md.
console.log(require("fs").readFileSync(0, "utf8").replace(/.+\n(.+)\n(.+)/g, (f, s, t) => (
    f = l => l.some(([a, x, b = 1], i) => l.some(([c, y, d = 1], j) => b * d && (i - j
        ? [a * d + c * b, a * d - c * b, a * c, a * d].some((n, o) => f([
            [n, "(" + x + "+-*/"[o] + y + ")", b * (o > 2 ? c : d)],
            ...l.filter((_, k) => k - i && k - j)
        ]))
        : !l[1] && a == t * b && (r = x))))
)(s.split(" ").map(x => [x, x])) ? r : "impossible"))
