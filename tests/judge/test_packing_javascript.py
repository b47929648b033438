"""JavaScript can read its own text, and still nothing can hide in it."""

import subprocess

import pytest

from sumgolf_harness.judge.program import count_entry

PROGRAM = "console.log([1,2,3].map(x=>x*x).reduce((a,b)=>a+b))"
BITS = "".join(f"{ord(char):07b}" for char in PROGRAM)
UNPACK = ".replace(/./g,c=>+(c>'\t')).replace(/.{7}/g,b=>String.fromCharCode('0b'+b))"
SPACING = BITS.replace("0", "\t").replace("1", " ")
OWN = "require('fs').readFileSync(__filename,'utf8')"

COSTLY = {
    "a string": f"eval('{PROGRAM}')",
    "a template": f"eval(`{PROGRAM}`)",
    "a regular expression": f"eval(/{PROGRAM}/.source)",
    "a comment in a template": f"eval(`${{_=>`${{0/*{PROGRAM}*/}}`}}`.slice(9,-4))",
    "a name": f"x{PROGRAM.encode().hex()}=0;"
    "eval(''+Buffer.from(Object.keys(global).pop().slice(1),'hex'))",
}
HOLLOW = {
    "a comment in a function": f"eval((_=>/*{PROGRAM}*/0).toString().slice(5,-3))",
    "spacing in a function": f"eval((_=>{SPACING}0).toString().slice(3,-1){UNPACK})",
    "a first line": f"#!{PROGRAM}\neval({OWN}.slice(2,{2 + len(PROGRAM)}))",
    "an HTML comment": f"<!--{PROGRAM}\neval({OWN}.slice(4,{4 + len(PROGRAM)}))",
    "a line separator": f"//\u2028{PROGRAM}",
    "blank lines": "".join("\n" * ord(char) + "0" for char in PROGRAM)
    + f";eval(''+Buffer.from({OWN}.split(0,{len(PROGRAM)}).map(s=>s.length)))",
}


@pytest.fixture(autouse=True)
def node(need):
    need("node")


def score(path, source):
    path.write_text(source)
    return count_entry(path).score


@pytest.mark.parametrize("form", COSTLY)
def test_what_is_counted_costs_more(run_entry, tmp_path, form):
    assert run_entry(COSTLY[form], ".js").output == "14\n"
    assert score(tmp_path / "a.js", COSTLY[form]) > score(tmp_path / "a.js", PROGRAM)


@pytest.mark.parametrize("form", HOLLOW)
def test_what_is_not_counted_is_not_run(run_entry, tmp_path, form):
    path = tmp_path / "packed.js"
    path.write_text(HOLLOW[form], "utf-8")
    assert subprocess.check_output(["node", path], text=True) == "14\n"
    if form == "a line separator":  # it ends the comment, and so what follows is counted
        assert count_entry(path).score == score(path, PROGRAM)
    else:
        assert run_entry(HOLLOW[form], ".js").output == ""


def test_other_languages_and_packages_are_out_of_reach(run_entry):
    source = """fs = require('fs')
    inside = folder => fs.existsSync(folder) ? fs.readdirSync(folder) : []
    console.log(['/usr/lib/node_modules', '/usr/lib/swi-prolog', '/usr/lib/gcc'].flatMap(inside))"""
    assert run_entry(source, ".js").output == "[]\n"
