// The statements and expressions of Python 3.11.
//
// Every decision takes one token of lookahead, so the generated parser is plain recursive descent and never runs
// ANTLR's adaptive prediction. The price is a grammar that accepts a little too much (any expression as a target,
// arguments in any order); frontend/syntax refuses the excess, with better messages than a parser could give.
// Lists read `x (',' x?)*`: the tokenizer has already refused two commas in a row.
//
// The labels are the interface: no parse tree is built beyond them.
parser grammar PythonParser;

options { tokenVocab = PythonLexer; }

// A file is parsed one statement at a time, which bounds the parser's memory.
topLevel         : next=statement | EOF ;
replacementField : contents=group EOF ;

// Statements

statement
    : line=simpleStatements
    | branch=ifStatement
    | whileLoop=whileStatement
    | guarded=tryStatement
    | matched=matchStatement
    | ('@' decorators+=element NEWLINE)*
      isAsync='async'?
      (function=functionDefinition | type=classDefinition | forLoop=forStatement | managed=withStatement)
    ;

block : line=simpleStatements | NEWLINE INDENT statements+=statement+ DEDENT ;

simpleStatements : items+=simpleStatement (';' items+=simpleStatement?)* NEWLINE ;

simpleStatement
    : assigned=assignment
    | 'pass' | 'break' | 'continue'
    | 'del' list=expressions
    | 'return' list=expressions?
    | 'raise' (first=expression ('from' second=expression)?)?
    | 'assert' first=expression (',' second=expression)?
    | ('global' | 'nonlocal') names+=NAME (',' names+=NAME)*
    | 'import' imported=aliases
    | 'from' dots+=('.' | '...')* package=dottedName? 'import' (star='*' | '(' imported=aliases ')' | imported=aliases)
    ;

assignment
    : sides+=side
      ( ':' annotation=expression ('=' sides+=side)?
      | augmented=AUGMENTED sides+=side
      | ('=' sides+=side)*
      )
    ;

side : yielded=yieldExpression | list=expressions ;

aliases    : items+=alias (',' items+=alias?)* ;
alias      : original=dottedName ('as' renamed=NAME)? ;
dottedName : parts+=NAME ('.' parts+=NAME)* ;

ifStatement    : 'if' arms+=arm ('elif' arms+=arm)* ('else' ':' otherwise=block)? ;
whileStatement : 'while' loop=arm ('else' ':' otherwise=block)? ;
arm            : test=element ':' body=block ;

forStatement : 'for' assigned=targets 'in' iterable=expressions ':' body=block ('else' ':' otherwise=block)? ;

tryStatement : 'try' ':' body=block handlers+=handler* ('else' ':' otherwise=block)? ('finally' ':' cleanup=block)? ;
handler      : 'except' star='*'? (type=expression ('as' name=NAME)?)? ':' body=block ;

withStatement : 'with' (OPEN_WITH_ITEMS managers=withItems ')' | managers=withItems) ':' body=block ;
withItems     : items+=withItem (',' items+=withItem?)* ;
withItem      : manager=element ('as' assigned=target)? ;

classDefinition    : 'class' name=NAME ('(' bases=arguments? ')')? ':' body=block ;
functionDefinition
    : 'def' name=NAME '(' (items+=parameter (',' items+=parameter?)*)? ')' ('->' expression)? ':' body=block
    ;

parameter       : head=parameterName (':' element)? ('=' fallback=expression)? ;
lambdaParameter : head=parameterName ('=' fallback=expression)? ;
parameterName   : name=NAME | '*' name=NAME? | '**' name=NAME | '/' ;

matchStatement : MATCH expressions ':' NEWLINE INDENT caseBlock+ DEDENT ;
caseBlock      : NAME pattern (',' pattern?)* ('if' element)? ':' block ;
pattern        : ('*' | '**')? closedPattern ('|' closedPattern)* ('as' NAME)? ;
subpatterns    : subpattern (',' subpattern?)* ;
subpattern     : pattern (('=' | ':') pattern)? ;
closedPattern
    : '-'? NUMBER (('+' | '-') NUMBER)?
    | STRING+ | 'None' | 'True' | 'False'
    | dottedName ('(' subpatterns? ')')?
    | '(' subpatterns? ')' | '[' subpatterns? ']' | '{' subpatterns? '}'
    ;

// Expressions, from the loosest binding to the tightest. Operators are read as flat chains, which cost no stack
// however long they are, and frontend/syntax/expressions.cpp groups them by precedence.

yieldExpression : 'yield' ('from' source=expression | list=expressions?) ;

expressions : items+=element (comma=',' items+=element?)* ;
element     : star='*'? value=expression (':=' assigned=expression)? ;

targets : items+=target (comma=',' items+=target?)* ;
target  : star='*'? value=arithmetic ;

expression
    : 'lambda' (items+=lambdaParameter (',' items+=lambdaParameter?)*)? ':' body=expression
    | value=logic ('if' test=logic 'else' otherwise=expression)?
    ;

logic      : first=comparison (operators+=('and' | 'or') rest+=comparison)* ;
comparison : negations+='not'* first=arithmetic (operators+=comparator rest+=arithmetic)* ;
comparator : COMPARE | 'in' | 'not' 'in' | 'is' 'not'? ;
arithmetic : first=operand (operators+=('+' | '-' | '*' | '/' | '**' | '@' | '|' | OPERATOR) rest+=operand)* ;
operand    : signs+=('+' | '-' | '~')* awaited='await'? value=atom trailers+=trailer* ;

trailer : '(' passed=arguments? ')' | '[' items+=slice (comma=',' items+=slice?)* ']' | '.' name=NAME ;

arguments : items+=argument (comma=',' items+=argument?)* ;
argument  : '**' value=expression | first=element ('=' value=expression | clauses+=clause+)? ;

slice  : lower=element rest=bounds? | rest=bounds ;
bounds : ':' upper=expression? (':' step=expression?)? ;

atom
    : NAME | NUMBER | '...' | 'None' | 'True' | 'False'
    | strings+=STRING+
    | '(' grouped=group? ')'
    | '[' listed=display? ']'
    | '{' (entries+=entry (clauses+=clause+ | (',' entries+=entry?)*))? '}'
    ;

group   : yielded=yieldExpression | listed=display ;
display : items+=element (clauses+=clause+ | (comma=',' items+=element?)*) ;
entry   : '**' value=expression | key=element (':' value=expression)? ;
clause  : isAsync='async'? 'for' assigned=targets 'in' iterable=logic ('if' conditions+=logic)* ;
