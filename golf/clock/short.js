// Undoes a chain of + - / from 0, in integers. See docs/golf-javascript.md.
f = (s, v, e) => s[1]
    ? [...s].some(d => [v - d, +d + v, +d ? v * d : f].some((w, i) =>
        f(s.replace(d, ""), w, ")" + "+-/"[i] + d + e)))
    : s == v && (r = "(((" + s + e)

console.log(require("fs").readFileSync(0, "utf8").replace(/(..):(..)/g, (_, h, m) =>
    f(h + m, 0, "") ? r : "impossible"))
