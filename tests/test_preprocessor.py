"""The GLSL ES preprocessor, against results that the C and GLSL standards give."""

import math
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grainstone import GrainstoneError
from grainstone.recipe.preprocessor import Preprocessor


def run(source):
    return Preprocessor({"GL_ES": 1}).run(source)


def words(code):
    return re.findall(r"[\w.]+|\+\+|--|\S", code)


def holds(condition, above=""):
    return words(run(f"{above}\n#if {condition}\nyes\n#else\nno\n#endif")) == ["yes"]


EXPANSIONS = {
    "in its own body": ("#define t (t * 2)\nt", "(t * 2)"),
    "in a circle": ("#define a b\n#define b a\na b", "a b"),
    "not again as an argument": ("#define t t + 1\n#define f(x) x\nf(f(t))", "t + 1"),
    "inside its own argument": ("#define f(x) [x]\nf(f(1))", "[[1]]"),
    "only before a bracket": ("#define f(x) x\nf + f (1) + f", "f + 1 + f"),
    "a space makes it an object": ("#define f (x) x\nf(1)", "(x) x(1)"),
    "with a bracket from outside": ("#define f(x) -x\n#define g f\ng(1)", "-1"),
    "with commas in brackets": ("#define f(a, b) b a\nf((1, 2), g(3, 4))", "g(3, 4) (1, 2)"),
    "with nothing": ("#define f() 1\n#define g(a) [a]\nf() g()", "1 []"),
    "as defined at its use": ("#define a b\n#define b 1\na\n#undef b\na", "1 b"),
    "as last defined": ("#define a 1\na\n#define a 2\na", "1 2"),
    "never in a number": ("#define e5 0\n#define f 0\n1.e5 1.f v.f", "1.e5 1.f v.0"),
    "without fusing": ("#define n -1\n#define f(x) x\n-n f(int)i f(+)+", "- -1 int i + +"),
    "pasted first": ("#define a 1\n#define ab 2\n#define p(x, y) x ## y\np(a, b)", "2"),
    "pasted late": ("#define a 1\n#define p(x) v##x\n#define q(x) p(x)\np(a) q(a)", "va v1"),
    "pasted to nothing": (
        "#define t(x, y, z) x ## y ## z\nt(1,2,3), t(,4,5), t(6,,7), t(8,9,), t(,,), t(a b,,c d)",
        "123, 45, 67, 89, , a bc d",
    ),
    "over joined lines": ("#def\\\nine lo\\\nng 1 \\ \n+ 2\nlon\\\ng", "1 + 2"),
    "past a comment": ("#define a 1 /* one\n two */ + 2 // three\na", "1 + 2"),
    "after a drawing": ("// /\\\n#define a 1\na", "1"),
    "around a directive": ("#define f(x) [x]\nf(\n#if 0\n1\n#else\n2\n#endif\n)", "[2]"),
    "to its line": ("#define here __LINE__\n/*\n*/ here \\\n__LINE__\n#line 20\n\nhere", "3 4 21"),
    "as in the C standard": (
        """#define x 2
        #define f(a) f(x * (a))
        #define g f
        #define z z[0]
        #define h g(~
        #define m(a) a(w)
        #define w 0,1
        #define t(a) a
        f(y+1) + f(f(z)) % t(t(g)(0) + t)(1);
        g(x+(3,4)-w) | h 5) & m
        (f)^m(m);""",
        """f(2 * (y+1)) + f(2 * (f(2 * (z[0])))) % f(2 * (0)) + t(1);
        f(2 * (2+(3,4)-0,1)) | f(2 * (~ 5)) & f(2 * (0,1))^m(0,1);""",
    ),
}


@pytest.mark.parametrize("name", EXPANSIONS)
def test_a_macro_expands(name):
    source, expected = EXPANSIONS[name]
    assert words(run(source)) == words(expected)


def test_code_stays_on_its_line():
    source = (
        "#define f(a, b) \\\n a + b\nf(one,\n two) \\\nthree /*\n*/ four\n#if 0\nx\n#endif\nfive"
    )
    assert [re.findall(r"\w+", line) for line in run(source).split("\n")] == [
        *([], [], ["one"], ["two"], ["three"], ["four"]),
        *([], [], [], ["five"]),
    ]


@pytest.mark.parametrize(
    "condition",
    [
        "0x1F == 31 && 017 == 15 && 3u == 3",
        "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4",
        "0x7fffffff + 1 > 0",
        "defined GL_ES && defined(EMPTY) && defined __LINE__ && !defined(OTHER)",
        "OTHER == 0",
        "1 || 1 / 0",
        "!(0 && 1 % 0)",
        "SUM * 3 == 7 && TWICE(SUM) == 6",
        "HAS_EMPTY",
    ],
)
def test_a_condition_holds(condition):
    above = "#define EMPTY\n#define SUM 1 + 2\n#define TWICE(x) (2 * (x))\n"
    above += "#define HAS_EMPTY defined(EMPTY)"
    assert holds(condition, above)
    assert not holds(f"!({condition})", above)


# Each operator's precedence in the GLSL ES specification, and its meaning.
OPERATORS = {
    "*": (3, lambda a, b: a * b),
    "/": (3, lambda a, b: math.trunc(Fraction(a, b))),
    "%": (3, lambda a, b: int(math.fmod(a, b))),
    "+": (4, lambda a, b: a + b),
    "-": (4, lambda a, b: a - b),
    "<<": (5, lambda a, b: a * 2**b),
    ">>": (5, lambda a, b: a // 2**b),
    "<": (6, lambda a, b: a < b),
    ">": (6, lambda a, b: a > b),
    "<=": (6, lambda a, b: a <= b),
    ">=": (6, lambda a, b: a >= b),
    "==": (7, lambda a, b: a == b),
    "!=": (7, lambda a, b: a != b),
    "&": (8, lambda a, b: a & b),
    "^": (9, lambda a, b: a ^ b),
    "|": (10, lambda a, b: a | b),
    "&&": (11, lambda a, b: a != 0 and b != 0),
    "||": (12, lambda a, b: a != 0 or b != 0),
}


def bracketed(term, loosest):
    text, precedence, _ = term
    return text if precedence <= loosest else f"({text})"


def unary(sign, term):
    value = {"+": term[2], "-": -term[2], "~": -term[2] - 1, "!": int(term[2] == 0)}[sign]
    return f"{sign} {bracketed(term, 2)}", 2, value


def binary(sign, left, right):
    if (sign in "/%" and right[2] == 0) or (sign in ("<<", ">>") and not 0 <= right[2] < 5):
        sign = "-"
    precedence, meaning = OPERATORS[sign]
    text = f"{bracketed(left, precedence)} {sign} {bracketed(right, precedence - 1)}"
    return text, precedence, int(meaning(left[2], right[2]))


TERMS = st.recursive(
    st.builds(lambda n, base: (base % n, 1, n), st.integers(0, 12), st.sampled_from(["%d", "%#x"])),
    lambda terms: st.builds(binary, st.sampled_from(list(OPERATORS)), terms, terms)
    | st.builds(unary, st.sampled_from("+-~!"), terms),
    max_leaves=10,
)


@settings(max_examples=300)
@given(TERMS)
def test_an_expression_has_the_value_of_its_tree(term):
    text, _, value = term
    assert holds(f"({text}) == {value}")
    assert not holds(f"SAME(TERM) != {value}", f"#define TERM {text}\n#define SAME(x) (x)")


@settings(max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), st.integers(0, 9)), max_size=5))
def test_macros_that_call_macros_work_out_what_functions_would(steps):
    source, functions = "#define F0(a, b) ((a) - (b))\n", [lambda a, b: a - b]
    for outer, inner, number in steps:
        outer, inner = outer % len(functions), inner % len(functions)
        source += f"#define F{len(functions)}(b, a) F##{outer}(F{inner}(a, {number}), b)\n"
        f, g = functions[outer], functions[inner]
        functions.append(lambda b, a, f=f, g=g, number=number: f(g(a, number), b))
    assert holds(f"F{len(steps)}(100, 7) == {functions[-1](100, 7)}", source)


@given(st.lists(st.lists(st.booleans(), min_size=1, max_size=3), min_size=1, max_size=3))
def test_only_the_first_branch_that_holds_is_kept(levels):
    source, kept = "core", ["core"]
    for conditions in levels:
        branches = [f"if {int(on)}\nbranch{at}\n{source}\n" for at, on in enumerate(conditions)]
        source = "#" + "#el".join(branches) + "#else\nnone\n#endif"
        kept = [f"branch{conditions.index(True)}", *kept] if any(conditions) else ["none"]
    assert words(run(source)) == kept


def test_switched_off_code_may_hold_anything():
    off = '#include "a"\n#error no\n#define 1\n#what\n#if 1 +\n#elif 1 / 0\n#endif\nIt\'s é'
    assert words(run(f"#ifndef GL_ES\n{off}\n#elif 1\nkept\n#elif 1 / 0\n#endif")) == ["kept"]


def doubling(first, step):
    steps = (step.format(new=f"M{n + 1}", old=f"M{n}") for n in range(60))
    return f"#define M0{first}\n" + "".join(f"#define {text}\n" for text in steps)


FAULTS = {
    "Line 2: .*#error needs WebGL 3": "\n#error needs WebGL 3",
    "Line 2: This #if never ends": "\n#ifdef A\n#if 1\n#endif",
    "Line 1: This #endif has no #if": "#endif",
    "Line 3: This #elif comes after": "#if 0\n#else\n#elif 1\n#endif",
    "Line 1: .*no directive #defien": "#defien A",
    "Line 1: #define needs a name": "#define 2",
    "Line 1: .*parameters of 'f'": "#define f(a, a) a",
    "Line 1: .*parameters of 'g'": "#define g(a",
    "Line 1: .*both sides": "#define f(a) a ##",
    "Line 2: .*gives a-": "#define f(a, b) a ## b\nf(a, -)",
    "Line 3: .*'f' takes 2 arguments, not 1": "#define f(a, b)\n\nf(1)",
    "Line 2: .*'f' lacks its": "#define f(a)\nf((1)\n",
    "Line 1: .*has 1.5 where": "#if 1.5\n#endif",
    "Line 1: .*has 2 where": "#if 1 2\n#endif",
    "Line 2: .*ends where": "#define EMPTY\n#if EMPTY\n#endif",
    "Line 1: .*divides by zero": "#if 1 / 0\n#endif",
    "Line 1: .*shifts by 999999999999": "#if 1 << 999999999999\n#endif",
    "Line 1: .*has 9999": f"#if {'9' * 5000}\n#endif",
    "Line 1: defined takes one name": "#if defined(A\n#endif",
    "Line 1: .*nested over 200": f"#if {'(-' * 5000}1{')' * 5000}\n#endif",
    "Line 2: .*nested over 100 deep at 'f'": f"#define f(a) a\n{'f(' * 500}1{')' * 500}",
    "Line 62: Macros expand to too much": doubling("", "{new} {old} {old}") + "M60",
    "Line 63: Macros expand to too much": doubling("(a) a##a", "{new}(a) {old}(a##a)") + "\nM60(x)",
    "Line 2: Macros expand to too much": f"#define f(a) a a\n{'f(' * 60}long_name{')' * 60}",
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_refused_with_its_line_and_cause(message):
    with pytest.raises(GrainstoneError, match=message):
        run(FAULTS[message])


def test_a_long_shader_may_expand_to_more_than_a_short_one():
    body = "x" * 1000
    uses = f"#define M {body}\n" + "M\n" * 1500
    with pytest.raises(GrainstoneError, match="too much code at 'M'"):
        run(uses)
    assert words(run(uses + " " * 500_000)) == [body] * 1500


def test_long_chains_need_no_recursion():
    chain = "".join(f"#define M{n} M{n + 1}\n" for n in range(5000))
    assert words(run(chain + "#if 1\n" * 5000 + "M0\n" + "#endif\n" * 5000)) == ["M5000"]


SCRAPS = [*"\n\n()(),#\\ab1", "##", "/*", "*/", "defined ", "f(", "\n#define a", "\n#define f(a)"]
SCRAPS += ["\n#if ", "\n#else", "\n#endif", "\n#undef a", "\n#line "]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join))
def test_no_text_raises_anything_else_or_gains_a_line(source):
    try:
        assert run(source).count("\n") == source.count("\n")
    except GrainstoneError as error:
        assert 1 <= int(re.match(r"Line (\d+): ", str(error))[1]) <= source.count("\n") + 1
