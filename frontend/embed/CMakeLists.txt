msc_layer(embed USES msc_syntax)

add_executable(embed_python embed_main.cpp)
target_link_libraries(embed_python PRIVATE msc_syntax)
set_target_properties(embed_python PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
