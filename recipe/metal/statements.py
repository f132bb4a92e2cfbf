"""Reads declarations, functions and statements."""

from ..tokens import Token
from . import constants, constructors
from .expressions import Expressions
from .program import Function, Program
from .reader import Reader, SourceError
from .values import UNKNOWN, VOID, Code, Type, Value

_QUALIFIERS = ("const", "in", "out", "inout")


class Statements:
    def __init__(self, reader: Reader, with_prototypes: bool) -> None:
        self._reader, self._with_prototypes = reader, with_prototypes
        self._program = Program()
        self._read = Expressions(reader, self._program)
        self._starts: list[str] = []  # the functions that give globals their values
        self._result = VOID  # of the function being read
        self._label = UNKNOWN  # the type of the switch being read

    def shader(self) -> Code:
        """A class's members are set before the uniforms are, so main() sets the globals."""
        code: list[Code] = []
        try:
            while self._reader.peek():
                start = Token(" ", self._reader.line, False)
                declaration = self._declaration()
                code += [start, self._program.take_added(), declaration]
        except RecursionError:
            raise self._reader.error("the code is nested too deeply. Simplify it") from None
        main = [each.name for each in self._program.functions.get("main", {}).values()]
        calls = "".join(f"  {name}();\n" for name in self._starts + main)
        return [code, f"\nvoid main() {{\n{calls}}}"]

    def _declaration(self, is_in_switch: bool = False) -> Code:
        reader, line = self._reader, self._reader.line
        if reader.skip(";"):
            return ""
        if reader.skip("precision"):
            reader.name()
            reader.expect(";")
            return ""
        is_constant = reader.skip("const")
        kind = self._type()
        if reader.peek(1) == "(":
            return self._function(kind, line)
        code: list[Code] = []
        while not reader.skip(";"):
            if code and not reader.skip(","):
                raise reader.unexpected("',' or ';'")
            code.append(self._variable(kind, is_constant, is_in_switch))
        return code

    def _variable(self, kind: Type, is_constant: bool, is_in_switch: bool) -> list[Code]:
        program, name = self._program, self._reader.name()
        kind = self._read.sized(kind)
        value = self._read.initializer(kind) if self._reader.skip("=") else None
        if not kind.name:
            if not value or not value.type.length:
                raise SourceError(name.line, f"the array {name.text} needs a size")
            kind = value.type
        spelling = program.spelling(name.text)
        meaning = Value(spelling, kind, local="" if program.is_global or is_in_switch else spelling)
        if is_constant and value and value.constant and value.type is kind:
            meaning = meaning._replace(constant=value.constant)
            if kind.is_scalar and kind.base != "float":
                # So that the compiler drops the branches of the choices that were not made.
                number = int(constants.numbers(value)[0])
                meaning = meaning._replace(code=constants.literal(number, kind.base))
        program.declare(name.text, spelling, meaning)
        declared = name._replace(text=f"{kind.name} {spelling}")
        if not value:
            return [declared, ";"]
        setting: Code = [name._replace(text=spelling), " = ", value.code, ";"]
        if program.is_global:
            self._starts.append(start := program.new_name("start"))
            return [declared, f"; void {start}() {{", setting, "}"]
        if is_in_switch:
            return [declared, ";", setting]  # C++ cannot jump to a case past an initializer
        return [declared, " = ", value.code, ";"]

    def _type(self) -> Type:
        reader = self._reader
        if reader.skip("struct"):
            return self._read.sized(self._struct())
        if not isinstance(kind := self._program.meaning(reader.peek()), Type):
            raise reader.unexpected("a type")
        reader.take()
        return self._read.sized(kind)

    def _struct(self) -> Type:
        """Even a local one is declared outside the function, where its helpers go."""
        reader, fields = self._reader, dict[str, Type]()
        name = "" if reader.peek() == "{" else reader.name().text
        reader.expect("{")
        while not reader.skip("}"):
            kind = self._type()
            while True:
                field = reader.name().text
                fields[field] = self._read.sized(kind)
                if not reader.skip(","):
                    break
            reader.expect(";")
        kind = Type(self._program.new_name(name), fields=fields)
        listed = " ".join(f"{of.name} {field};" for field, of in fields.items())
        self._program.add(f"struct {kind.name} {{ {listed} }};")
        self._program.declare(name, kind.name, kind)
        return kind

    def _function(self, result: Type, line: int) -> Code:
        reader, program = self._reader, self._program
        name, is_global = reader.name().text, program.is_global
        with program.scope():
            parameters = self._parameters()
            kinds = tuple(kind for _, kind, _ in parameters)
            writes = tuple(bool(way) for way, _, _ in parameters)
            # In a class, an overload of a built-in function would hide that function.
            new = Function(program.new_name(name), result, kinds, writes)
            function = program.functions.setdefault(name, {}).setdefault(kinds, new)
            listed = ", ".join(f"{way}{kind.name} {each}" for way, kind, each in parameters)
            head = Token(f"{result.name} {function.name}({listed})", line, True)
            if reader.skip(";"):
                return [head, ";"] if self._with_prototypes and is_global else ""
            if not is_global:
                raise reader.unexpected("';'")
            self._result = result
            opening, body = reader.expect("{"), self._statements()
        if result is not VOID and not _ends_with_return(body):
            # Running off the end is an error in Blender 5.3, and a trap before.
            body.append(f" return {constructors.zero(program, result)};")
        return [head, opening, body, reader.expect("}")]

    def _parameters(self) -> list[tuple[str, Type, str]]:
        """The qualifier, type and name of each, which are spelled as Blender looks for them."""
        reader, program = self._reader, self._program
        parameters: list[tuple[str, Type, str]] = []
        reader.expect("(")
        reader.skip("void")
        while not reader.skip(")"):
            if parameters and not reader.skip(","):
                raise reader.unexpected("',' or ')'")
            qualifiers = set()
            while reader.peek() in _QUALIFIERS:
                qualifiers.add(reader.take().text)
            kind = self._type()
            name = reader.take().text if reader.peek().isidentifier() else ""
            kind, spelling = self._read.sized(kind), program.new_name(name)
            program.declare(name, "", Value(spelling, kind, local=spelling))
            way = "inout " if "inout" in qualifiers or {"in", "out"} <= qualifiers else ""
            parameters.append((way or "out " * ("out" in qualifiers), kind, spelling))
        return parameters

    def _statements(self, is_in_switch: bool = False) -> list[Code]:
        """Up to the closing brace."""
        code = []
        while self._reader.peek() != "}":
            code.append(self._statement(is_in_switch))
        return code

    def _statement(self, is_in_switch: bool = False) -> Code:
        reader = self._reader
        match reader.peek():
            case "{":
                with self._program.scope():
                    return [reader.take(), self._statements(), reader.take()]
            case "if":
                return self._if()
            case "for":
                return self._for()
            case "while":
                with self._program.scope():
                    head = [reader.take(), reader.expect("("), self._condition(")")]
                    return [head, reader.expect(")"), self._body()]
            case "do":
                start: Code = [reader.take(), self._body(), reader.expect("while")]
                return [start, self._bracketed().code, reader.expect(";")]
            case "switch":
                return self._switch()
            case "case":
                keyword, label = reader.take(), self._read.integer("a case")
                number = constants.wrapped(constants.integer(label) or 0, self._label.base)
                text = f" {constants.literal(number, self._label.base)}"
                return [keyword, text, reader.expect(":"), ";" * (reader.peek() == "}")]
            case "default":
                return [reader.take(), reader.expect(":"), ";" * (reader.peek() == "}")]
            case "break" | "continue" | "discard":
                return [reader.take(), reader.expect(";")]
            case "return":
                keyword, value = reader.take(), self._optional(";")
                return [
                    keyword,
                    constructors.converted(value, self._result).code,
                    reader.expect(";"),
                ]
        if self._is_declaration():
            return self._declaration(is_in_switch)
        start = Token(" ", reader.line, False)
        return [start, self._optional(";").code, reader.expect(";")]

    def _is_declaration(self) -> bool:
        reader = self._reader
        if reader.peek() in ("const", "struct", "precision"):
            return True
        if not isinstance(self._program.meaning(reader.peek()), Type):
            return False
        ahead, depth = 1, 0
        while (word := reader.peek(ahead)) and (depth or word == "["):
            depth += (word == "[") - (word == "]")
            ahead += 1
        return word != "("

    def _body(self) -> Code:
        """In braces, as one declaration may have become several."""
        if self._reader.peek() == "{":
            return self._statement()
        with self._program.scope():
            return ["{", self._statement(), "}"]

    def _if(self) -> Code:
        reader, code = self._reader, list[Code]()
        while True:
            code += [reader.take(), self._bracketed().code, self._body()]
            if reader.peek() != "else":
                return code
            code.append(reader.take())
            if reader.peek() != "if":
                return [code, self._body()]

    def _for(self) -> Code:
        """Its start goes before it, for the same reason."""
        reader = self._reader
        keyword = reader.take()
        reader.expect("(")
        with self._program.scope():
            start = self._statement()
            test = [self._condition(";"), reader.expect(";")]
            step = [self._optional(")").code, reader.expect(")")]
            return ["{", start, keyword, "(;", test, step, self._body(), "}"]

    def _switch(self) -> Code:
        reader, outer = self._reader, self._label
        keyword, value = reader.take(), self._bracketed()
        self._label = value.type
        with self._program.scope():
            code = [keyword, value.code, reader.expect("{"), self._statements(True), reader.take()]
        self._label = outer
        return code

    def _condition(self, end: str) -> Code:
        """A loop's may declare a variable."""
        if not self._is_declaration():
            return self._optional(end).code
        return self._variable(self._type(), False, False)[:-1]

    def _bracketed(self) -> Value:
        opening, value = self._reader.expect("("), self._read.expression()
        return Value([opening, value.code, self._reader.expect(")")], value.type)

    def _optional(self, end: str) -> Value:
        return Value("") if self._reader.peek() == end else self._read.expression()


def _ends_with_return(body: list[Code]) -> bool:
    first = body[-1][0] if body and body[-1] else ""
    return isinstance(first, Token) and first.text == "return"
