# The generated lexer and parser. Only frontend/syntax uses them, so ANTLR's headers go no further.
find_program(ANTLR_TOOL antlr4 HINTS $ENV{ANTLR_ROOT}/bin REQUIRED)
find_library(ANTLR_RUNTIME libantlr4-runtime.a HINTS $ENV{ANTLR_ROOT}/lib REQUIRED)
find_path(ANTLR_INCLUDE antlr4-runtime.h HINTS $ENV{ANTLR_ROOT}/include PATH_SUFFIXES antlr4-runtime REQUIRED)

# Version 4.10 changed what the generated code asks of the runtime, and Ubuntu 24.04 ships one from each side of it.
execute_process(COMMAND ${ANTLR_TOOL} OUTPUT_VARIABLE banner COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "[0-9]+\\.[0-9]+" tool_version "${banner}")
set(new_header ${ANTLR_INCLUDE}/atn/SerializedATNView.h)
if((tool_version VERSION_LESS 4.10 AND EXISTS ${new_header}) OR
   (tool_version VERSION_GREATER_EQUAL 4.10 AND NOT EXISTS ${new_header}))
  set(problem "ANTLR ${tool_version} does not match the runtime in ${ANTLR_INCLUDE}")
  foreach(found ANTLR_TOOL ANTLR_RUNTIME ANTLR_INCLUDE)
    unset(${found} CACHE)
  endforeach()
  message(FATAL_ERROR "${problem}. docs/install.md says how to get a pair that does.")
endif()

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
