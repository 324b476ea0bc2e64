msc_layer(code_cache USES msc_support)
target_include_directories(msc_code_cache SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(msc_code_cache PRIVATE LLVMSupport)
