# The generated lexer and parser. Only frontend/syntax uses them, so ANTLR's headers go no further.
find_program(ANTLR_TOOL antlr4 REQUIRED)
find_library(ANTLR_RUNTIME libantlr4-runtime.a REQUIRED)
find_path(ANTLR_INCLUDE antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)

set(out ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(
  OUTPUT ${out}/PythonLexer.cpp ${out}/PythonLexer.h ${out}/PythonParser.cpp ${out}/PythonParser.h
  COMMAND ${ANTLR_TOOL} -Dlanguage=Cpp -package msc::grammar -no-listener -Werror -Xexact-output-dir -o ${out}
          PythonLexer.g4 PythonParser.g4
  DEPENDS PythonLexer.g4 PythonParser.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the Python lexer and parser")

add_library(msc_grammar STATIC ${out}/PythonLexer.cpp ${out}/PythonParser.cpp)
target_include_directories(msc_grammar SYSTEM PUBLIC ${ANTLR_INCLUDE} ${out})
target_compile_options(msc_grammar PRIVATE -fno-char8_t -w)  # The generated code predates C++20.
target_link_libraries(msc_grammar PRIVATE ${ANTLR_RUNTIME})

add_test(NAME grammar_is_ll1 COMMAND sh -c "! grep -n adaptivePredict ${out}/PythonParser.cpp")
