"""GLSL that Metal's C++ rejects or reads differently. Each form's expression is worth u.

A form is what goes above the function, what goes in it, and that expression.
"""

import re

TURN = "mat2(0, 1, -1, 0)"  # a row vector (x, y) times it is (y, -x)
PAIR = "struct Pair { float a; vec2 b; };"

REJECTED = {
    "a swizzle times a matrix": ("", f"vec3 p = vec3(0, 5, u); p.xz *= {TURN};", "p.x"),
    "an element times a sum of matrices": (
        "",
        f"vec2 v[2]; int i = 0; v[0] = vec2(0, u); v[i++].xy *= {TURN} + {TURN};",
        "v[0].x * .5 * float(i)",
    ),
    "a prototype": (
        "float later(float); float first(float x) { return later(x); }\n"
        "float later(float x) { return x / 2.; }",
        "",
        "first(u + u)",
    ),
    "an array sized by a constant": (
        "const int N = 2, M = N * 3 - 7 / 2; float table[M];",
        "float own[M + 1]; own[3] = u; table[2] = own[3];",
        "table[2] * float(own.length() * table.length()) / 12.",
    ),
    "an array sized by other constants": (
        "const ivec2 S = ivec2(2, 3); const float F = 2.5; const int L[2] = int[](1, 4);",
        "float a[S.x * S[1] + int(F) + max(L[1], 2) + (F > 2. ? 1 << 2 : 0) - 7 % 4];",
        "u * float(a.length()) / 13.",
    ),
    "a matrix of a vector": ("", "mat2 m = mat2(vec4(1, 2, u, 4));", "m[1][0]"),
    "a matrix of mixed parts": (
        "",
        "mat3 m = mat3(1, vec4(2, 3, 4, u), ivec2(6), 8, 9);",
        "m[1].y",
    ),
    "an oblong matrix": (
        "",
        "mat2x3 m = mat2x3(1, 2, 3, 4, 5, u); mat3 n = mat3(m); mat3x2 d = mat3x2(2.);",
        "(m * vec2(0, 1)).z * n[2].z * (d[1].y - 1.) + d[2].x + n[2].x",
    ),
    "a shorter vector": ("", "vec4 v = vec4(1, 2, u, 4);", "vec3(v).z * vec3(0, v).y"),
    "a scalar of a vector": ("", "vec2 v = vec2(u, 7);", "float(v) * float(int(v.yx) - 6)"),
    "a vector of other kinds": ("", "ivec2 i = ivec2(3, 1);", "vec3(i, u).z * vec3(i, 0).y"),
    "a vector of a matrix": ("", "", "vec4(mat2(1, 2, u, 4)).z"),
    "the length of a float": ("", "", "length(-u)"),
    "more geometry of floats": (
        "",
        "",
        "dot(u, 2.) * normalize(-3.) * reflect(.5, 1.) * faceforward(1., 1., -1.)"
        " * -refract(-1., 1., .5)",
    ),
    "integers for floats": ("", "", "clamp(u, 0, 1) * pow(2, 2) * max(.25, 0) * sqrt(1)"),
    "an integer vector for a float one": (
        "float second(vec2 v) { return v.y; } vec2 pair() { return ivec2(1); }",
        "ivec2 i = ivec2(1, 2); vec2 v = i; v += i; v = u > 0. ? v : i;",
        "(i * u).x * second(i) * pair().x * v.y / 8.",
    ),
    "a switch on constants": (
        "const int A = 1, B = A + 1;",
        "float r = 0.; switch (int(u) + 2) {"
        "case A: float f = 9.; r = f; break; case B: r = u; break; default: break; }",
        "r",
    ),
    "a swizzle as an out argument": (
        "void swap(inout vec2 v) { v = v.yx; } float give(out float f) { f = 2.; return .5; }",
        "vec3 p = vec3(0, 0, u); swap(p.xz); int i = 1; float h = give(p[i++]);",
        "p.x * p.y * h * float(i - 1)",
    ),
    "a struct's constructor": (PAIR, "", "Pair(1, vec2(2, u)).b.y"),
    "a local struct": ("", "struct Own { float f; }; Own o = Own(u);", "o.f"),
    "arrays as values": (
        "float[2] both(float x) { return float[](x, 2. * x); } const float K[] = float[](1., .5);",
        "float a[2] = both(u), b[2]; b = a; a[1] = 0.;",
        "b[1] * K[1]",
    ),
    "an array of arrays": ("", "float a[2][3]; a[1] = float[3](0., 0., u);", "a[1][2]"),
    "comparisons": (
        PAIR,
        "vec2 a = vec2(u, 1), b = vec2(u, 2); Pair p, q; p.a = q.a = u; p.b = a; q.b = b;"
        "bool all_hold = a == a && a != b && !(a == b) && p != q && p == p && mat2(u) != mat2(2.)"
        "&& float[](u, 1.) != float[](u, 2.);",
        "all_hold ? u : 0.",
    ),
    "exclusive or": ("", "", "u > 0. ^^ u > 1. && u > 2. ? u : 0."),
    "sums of matrices": (
        "",
        "mat2 m = -(mat2(u) + 1.) / 2.; m -= 1.; m /= mat2(1, 1, 1, 1); m++;",
        "-2. * m[0].x - 1. + (1. / m)[0].y + 2.",
    ),
    "products by component": (
        "",
        "",
        "matrixCompMult(outerProduct(vec2(1, u), vec3(2, 3, 4)), mat3x2(.25 / .75))[1].y",
    ),
    "angles of vectors": ("", "", "degrees(radians(vec2(u))).y"),
    "rounding to even": ("", "", "u * (roundEven(2.5) + roundEven(vec2(3.5, .7)).x) / 6."),
    "the sign of an integer": ("", "int n = int(u) - 5;", "u * float(-sign(n))"),
    "a fraction and a whole": ("", "vec2 v; float f = modf(u + 3., v.y);", "f * v.y / 3."),
    "texture swizzles": ("", "vec4 v = vec4(1, 2, u, 4);", "v.qps.t"),
    "an overload of a built-in function": (
        "float distance(vec3 v) { return v.z; }",
        "",
        "distance(vec3(0, 0, u)) * distance(vec2(0), vec2(0, 1))",
    ),
    "a variable named as a function": ("", "float length = length(vec2(0, u));", "length"),
    "a variable made from the one it hides": ("float k = 2.;", "float k = k * u;", "k / 2."),
    "a variable named st": ("", "vec2 st = vec2(u), xy = vec2(1);", "st.x * xy.y"),
    "a path with no return": ("float f(float x) { if (x > 0.) return x; }", "", "f(u)"),
    "qualifiers in any order": (
        "void f(const in float x, out\n  highp float y) { y = x; }",
        "float r; f(u, r);",
        "r",
    ),
}
# Clang takes these, so only their values can show that they are rewritten rightly.
MISREAD = {
    "an array passed by value": (
        "void spoil(float a[2]) { a[0] = 0.; }",
        "float a[2]; a[0] = u; spoil(a);",
        "a[0]",
    ),
    "a global as an out argument": (
        "float g = 1.; float f(inout float x) { x = 5.; return g; }",
        "float before = f(g);",
        "u * before * g / 5.",
    ),
    "a large literal": ("", "", "0xFFFFFFFF < 0 ? u : 0."),
    "a step on a vector": ("", "vec2 v = vec2(u), w = v++; --v;", "v.x + w.y - u"),
    "a choice between values": (
        "",
        "",
        "mix(0., u, u > 0.) * mix(vec2(0), vec2(1), bvec2(false, true)).y",
    ),
    "loops and branches": (
        "",
        "float r = 0.; for (int i = 0, n = 4; i < n; i++) if (i == 0) continue;"
        "else if (i == 1) r += u; else if (i == 3) break; else r += u;"
        "int k = 0; do k++; while (k < 2); while (bool more = k < 4) k++;",
        "r * 2. / float(k)",
    ),
}
FORMS = REJECTED | MISREAD


def recipe(above, body, expression):
    """On a tile of 1 m, u is the place across it."""
    return f"""{above}
        Surface surface(vec2 place) {{ float u = place.x;
          {body}
          Surface result; result.height = {expression}; return result; }}"""


def all_in_rows():
    """One recipe with a row of 1 m for each form, as compiling takes the time."""
    names = r"\b(Pair|[A-Z]|[fgk]|table)\b"
    functions = [
        re.sub(names, rf"\1_{n}", f"{above}\nfloat form{n}(float u) {{ {body} return {value}; }}\n")
        for n, (above, body, value) in enumerate(FORMS.values())
    ]
    rows = " : ".join(f"int(place.y) == {n} ? form{n}(u)" for n in range(len(FORMS)))
    return recipe("".join(functions), "", f"{rows} : 0.")
