msc_layer(runtime USES msc_bufferize msc_serialize)

if(MSC_SANITIZE)  # That check reads the bytes before a function, and generated code may begin a mapping.
  set_source_files_properties(program.cpp launch.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=function SKIP_PRECOMPILE_HEADERS ON)
endif()
