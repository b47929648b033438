// Reads [[original, rebuilt], ...] and prints the index of each pair whose syntax trees differ.
// The parser is the one inside Node.js, so it is independent of tree-sitter.
const { parse } = require("internal/deps/acorn/acorn/dist/acorn");

const options = { ecmaVersion: "latest", allowReturnOutsideFunction: true };
const plain = (key, value) =>
  key == "start" || key == "end" ? undefined : typeof value == "bigint" ? `${value}` : value;
const tree = source => JSON.stringify(parse(source, options), plain);

const pairs = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(pairs.flatMap(([a, b], index) => (tree(a) == tree(b) ? [] : [index]))));
