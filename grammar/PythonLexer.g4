// The tokens of Python 3.11. The input is UTF-8 bytes, with "\n" line ends, in which every byte of a non-ASCII
// character reads as a letter. frontend/syntax/tokenize.cpp turns the result into logical lines.
lexer grammar PythonLexer;

// Made by the tokenizer, which sees indentation and can look ahead to the end of a statement.
tokens { INDENT, DEDENT, MATCH, OPEN_WITH_ITEMS }

NAME         : [a-zA-Z_] [a-zA-Z_0-9]* ;
NUMBER       : '0' [xXoObB] ('_'? [0-9a-fA-F])+ | (DIGITS ('.' DIGITS?)? | '.' DIGITS) EXPONENT? [jJ]? ;
STRING       : PREFIX? (SHORT_STRING | LONG_STRING) ;
UNTERMINATED : PREFIX? ('"' | '\'' | '"""' | '\'\'\'') ;

NEWLINE      : '\n' ;
SPACE        : [ \t\f]+ ;
COMMENT      : '#' ~'\n'* ;
CONTINUATION : '\\\n' ;

OPEN_PAREN    : '(' ;
CLOSE_PAREN   : ')' ;
OPEN_BRACKET  : '[' ;
CLOSE_BRACKET : ']' ;
OPEN_BRACE    : '{' ;
CLOSE_BRACE   : '}' ;
COMMA         : ',' ;
SEMICOLON     : ';' ;
COLON         : ':' ;
DOT           : '.' ;
ELLIPSIS      : '...' ;
ARROW         : '->' ;
ASSIGN        : '=' ;
WALRUS        : ':=' ;
AUGMENTED     : ([-+*/%@&|^] | '//' | '**' | '<<' | '>>') '=' ;
COMPARE       : [<>] '='? | [=!] '=' ;
PLUS          : '+' ;
MINUS         : '-' ;
TILDE         : '~' ;
STAR          : '*' ;
DOUBLE_STAR   : '**' ;
SLASH         : '/' ;
AT            : '@' ;
BAR           : '|' ;
OPERATOR      : [%&^] | '//' | '<<' | '>>' ;  // The binary operators that have no other use.

UNKNOWN : . ;

fragment DIGITS       : [0-9] ('_'? [0-9])* ;
fragment EXPONENT     : [eE] [+-]? DIGITS ;
fragment PREFIX       : [uU] | [bBfF] [rR]? | [rR] [bBfF]? ;
fragment SHORT_STRING : '"' (~["\\\n] | '\\' .)* '"' | '\'' (~['\\\n] | '\\' .)* '\'' ;
fragment LONG_STRING
    : '"""' ('"'? '"'? (~["\\] | '\\' .))* '"""'
    | '\'\'\'' ('\''? '\''? (~['\\] | '\\' .))* '\'\'\''
    ;

// Never entered: the tokenizer looks each NAME up among these. ANTLR builds its automaton while it runs, and
// keywords would multiply the states that every start of msc pays for.
mode Keywords;

FALSE    : 'False' ;
NONE     : 'None' ;
TRUE     : 'True' ;
AND      : 'and' ;
AS       : 'as' ;
ASSERT   : 'assert' ;
ASYNC    : 'async' ;
AWAIT    : 'await' ;
BREAK    : 'break' ;
CLASS    : 'class' ;
CONTINUE : 'continue' ;
DEF      : 'def' ;
DEL      : 'del' ;
ELIF     : 'elif' ;
ELSE     : 'else' ;
EXCEPT   : 'except' ;
FINALLY  : 'finally' ;
FOR      : 'for' ;
FROM     : 'from' ;
GLOBAL   : 'global' ;
IF       : 'if' ;
IMPORT   : 'import' ;
IN       : 'in' ;
IS       : 'is' ;
LAMBDA   : 'lambda' ;
NONLOCAL : 'nonlocal' ;
NOT      : 'not' ;
OR       : 'or' ;
PASS     : 'pass' ;
RAISE    : 'raise' ;
RETURN   : 'return' ;
TRY      : 'try' ;
WHILE    : 'while' ;
WITH     : 'with' ;
YIELD    : 'yield' ;
