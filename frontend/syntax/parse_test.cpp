#include "frontend/syntax/parse.h"

#include <doctest/doctest.h>

#include <cstring>
#include <regex>

#include <ostream>

#include "frontend/syntax/print.h"

namespace msc::syntax {
namespace {

// The text of a file of one statement, on one line, without the Block around it.
std::string statement(const std::string& text) {
  const std::string block = std::regex_replace(to_text(parse("t.py", text)), std::regex("\n +"), " ");
  return block.substr(std::strlen("(Block "), block.size() - std::strlen("(Block )\n"));
}

std::string expression(const std::string& text) {
  const std::string whole = statement(text);
  return whole.substr(std::strlen("(Expression "), whole.size() - std::strlen("(Expression )"));
}

// "line:column message"
std::string mistake(const std::string& text) {
  try {
    parse("t.py", text);
  } catch (const SyntaxError& error) {
    const Position at = error.source->position(error.span.begin);
    return std::to_string(at.line) + ":" + std::to_string(at.column) + " " + error.message;
  }
  return "accepted";
}

std::string repeat(const std::string& text, int times) {
  std::string result;
  for (int k = 0; k < times; ++k) result += text;
  return result;
}

TEST_CASE("operators group by precedence") {
  CHECK(expression("a - b - c") == expression("(a - b) - c"));
  CHECK(expression("a ** b ** c") == expression("a ** (b ** c)"));
  CHECK(expression("-a ** -b * c") == expression("(-(a ** (-b))) * c"));
  CHECK(expression("a | b ^ c & d << e + f @ g") == expression("a | (b ^ (c & (d << (e + (f @ g)))))"));
  CHECK(expression("a or not b < c and d") == expression("a or ((not (b < c)) and d)"));
  CHECK(expression("a if b else c if d else e") == expression("a if b else (c if d else e)"));
  CHECK(expression("a < b is not c not in d") ==
        "(Compare (Name a) (Comparison < (Name b)) (Comparison is not (Name c)) (Comparison not in (Name d)))");
}

TEST_CASE("a span includes the parentheses of its operands") {
  const Tree& tree = parse("t.py", "y = ((a + b).sum() * (c))");
  const Span span = (*tree.root)[0][0].span;
  CHECK(tree.source.text.substr(span.begin, span.end - span.begin) == "(a + b).sum() * (c)");
}

TEST_CASE("a comma makes a tuple") {
  CHECK(expression("(a)") == "(Name a)");
  CHECK(expression("a,") == "(Tuple (Name a))");
  CHECK(expression("a[b,]") == "(Subscript (Name a) (Tuple (Name b)))");
  CHECK(expression("a[*b]") == "(Subscript (Name a) (Tuple (Starred (Name b))))");
  CHECK(expression("a[::2, b:]") == "(Subscript (Name a) (Tuple (Slice _ _ (Integer 2)) (Slice (Name b) _ _)))");
}

TEST_CASE("literals are decoded") {
  CHECK(expression("1_000") == "(Integer 1000)");
  CHECK(expression("0XF_E+1") == "(Binary + (Integer 0xfe) (Integer 1))");
  CHECK(expression("1_0.5E-3") == "(Float 10.5e-3)");
  CHECK(expression("1..real") == "(Attribute real (Float 1.))");
  CHECK(expression("2J") == "(Imaginary 2)");
  CHECK(expression(R"('\x41\101\u00e9\q' r'\n' """'""")") == R"x((String "AAé\\q\\n'"))x");
  CHECK(expression(R"(b'\xff\u0041')") == R"x((Bytes "\u00ff\\u0041"))x");
  CHECK(expression("'a\\\nb'") == R"x((String "ab"))x");
}

TEST_CASE("f-strings are split into text and fields") {
  CHECK(expression("'{' f'{{{a!s:>{w}}'") ==
        R"x((FString (String "{{") (Formatted !s (Name a) (FString (String ">") (Formatted (Name w) _)))))x");
  CHECK(expression("f'{a = }'") == expression("f'a = {a!r}'"));
  CHECK(expression("f'{a=:.2f}'") == expression("f'a={a:.2f}'"));
  CHECK(expression("f'{a!=b} {d[\":}\"]}'") == expression("f'{(a != b)} {(d[\":}\"])}'"));
}

TEST_CASE("parameters get their kinds") {
  CHECK(expression("lambda a, /, b=1, *, c, **d: 0") ==
        "(Lambda (Parameters (Parameter positional-only a _) (Parameter b (Integer 1)) (Parameter keyword-only c _) "
        "(Parameter ** d _)) (Integer 0))");
}

TEST_CASE("the items of a with statement nest, in parentheses or not") {
  const std::string nested = statement("with a as b:\n with c: pass");
  CHECK(statement("with a as b, c: pass") == nested);
  CHECK(statement("with (a as b,\n c,): pass") == nested);
  CHECK(statement("with (a, b)[0]: pass").starts_with("(With (Subscript (Tuple"));
}

TEST_CASE("private names are mangled inside a class") {
  CHECK(statement("class _C: __x.__y(__k=__z__)") ==
        "(Class _C (Arguments) (Block (Expression (Call (Attribute _C__y (Name _C__x)) "
        "(Arguments (Keyword __k (Name __z__)))))))");
}

TEST_CASE("names are normalized") { CHECK(expression("\u00B5(\uFB01=1)") == expression("\u03BC(fi=1)")); }

TEST_CASE("what is outside the subset parses and is named") {
  CHECK(statement("async def f():\n await x") == "(Unsupported async def)");
  CHECK(statement("match x:\n case [1, *r] | {'k': P(a=-1)} as y if y: pass") == "(Unsupported match)");
  CHECK(statement("try: pass\nexcept* E: pass") == "(Unsupported except*)");
  CHECK(statement("match = match(case)").starts_with("(Assign (Call (Name match)"));
}

TEST_CASE("a file means the same however it was saved") {
  const std::string plain = statement("if a:\n  b = '''\n'''\n  c\n");
  CHECK(statement("\xEF\xBB\xBFif a:\r\n  b = '''\r\n'''\r\n  c\r\n") == plain);
  CHECK(statement("if a:\r  b = '''\r'''\r  c") == plain);
  CHECK(statement("\fif \\\n a: # x\n\n\tb = '''\n'''\n # y\n\tc\n  ") == plain);
  CHECK(statement("if a: b = '\\n'; c;") == plain);
  CHECK(parse("t.py", "").root->child_count == 0);
}

TEST_CASE("a mistake is found at its place") {
  const std::pair<const char*, const char*> mistakes[] = {
      {"if x > 0\n  y", "1:9 expected ':'"},
      {"if x = 0: y", "1:6 invalid syntax: perhaps you meant '==' or ':=' instead of '='?"},
      {"f(a b)", "1:5 invalid syntax: perhaps you forgot a comma?"},
      {"print 'a'", "1:7 missing parentheses in call to 'print'"},
      {"x = 1 +", "1:8 expected an expression, found end of line"},
      {"x = a if b", "1:11 expected 'else' after 'if' expression"},
      {"x.class", "1:3 expected a name, found 'class'"},
      {"else: x", "1:1 invalid syntax: unexpected 'else'"},
      {"[a,,b]", "1:4 invalid syntax: unexpected ','"},
      {"x\n  y", "2:3 unexpected indent"},
      {"def f():\nx", "2:1 expected an indented block after 'def' on line 1"},
      {"if x:\n    y\n  z", "3:3 unindent does not match any outer indentation level"},
      {"if x:\n\ty\n        z", "3:9 inconsistent use of tabs and spaces in indentation"},
      {"f(a,\nb", "1:2 '(' was never closed"},
      {"(a]", "1:3 closing ']' does not match the opening '(' on line 1"},
      {"x = 'a\n'", "1:5 unterminated string literal"},
      {"x = '''a", "1:5 unterminated triple-quoted string literal"},
      {"f(上，b)", "1:4 invalid character '，' (U+FF0C)"},
      {"x = 2y", "1:5 invalid number literal"},
      {"f'{a +}'", "1:7 expected an expression, found end of input"},
      {"f'{a'", "1:5 f-string: expecting '}'"},
      {"x\n'\xE9'", "2:2 the file is not UTF-8: cannot decode byte 0xe9"},
      {"for a in b: pass\nelse: break", "2:7 'break' outside loop"},
      {"while a:\n def f(): continue", "2:11 'continue' not properly in loop"},
      {"def f():\n class C: return", "2:11 'return' outside function"},
      {"def f(): [(yield) for a in b]", "1:12 'yield' inside a comprehension"},
      {"a, f() = b", "1:4 cannot assign to function call"},
      {"*a, *b = c", "1:5 multiple starred expressions in assignment"},
      {"a = *b", "1:5 cannot use starred expression here"},
      {"del a + b", "1:5 cannot delete expression"},
      {"def f(a, a): pass", "1:10 duplicate argument 'a' in function definition"},
      {"def f(a=1, b): pass", "1:12 non-default argument follows default argument"},
      {"f(a=1, b)", "1:8 positional argument follows keyword argument"},
      {"[a := 1 for a in b]", "1:2 assignment expression cannot rebind comprehension iteration variable 'a'"},
      {"[a for a in (c := b)]", "1:14 assignment expression cannot be used in a comprehension iterable expression"},
      {"try: a\nb", "1:1 expected 'except' or 'finally' block"},
  };
  for (const auto& row : mistakes) CHECK(mistake(row.first) == row.second);
}

TEST_CASE("depth is bounded") {
  CHECK(mistake(repeat("(", 200) + "1" + repeat(")", 200)) == "accepted");
  CHECK(mistake(repeat("(", 201)) == "1:201 too many nested brackets: the limit is 200");
  CHECK(mistake("1" + repeat("+1", 9000)) == "accepted");
  for (const char* link : {"1+", "-", "not ", "2**", "a.", "lambda:", "1 if a else "})
    CHECK(mistake(repeat(link, 10'001) + "a").ends_with("expression is nested too deeply: the limit is 10000"));
  CHECK(mistake("if a: b\n" + repeat("elif a: b\n", 10'000)).ends_with("chain is too deep: the limit is 10000"));
  CHECK(mistake("[" + repeat("lambda: 0, ", 20'000) + "]") == "accepted");
}

}  // namespace
}  // namespace msc::syntax
