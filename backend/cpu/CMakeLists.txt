llvm_map_components_to_libnames(LLVM_LIBRARIES irreader runtimedyld nativecodegen)
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)
# In place of the shared libz3, libz and libzstd that it asks for.
set_property(TARGET LLVMSupport PROPERTY INTERFACE_LINK_LIBRARIES ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE} LLVMDemangle)

msc_layer(cpu USES msc_code_cache msc_runtime TEST_USES msc_serialize msc_interpret)
target_include_directories(msc_cpu SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(msc_cpu PRIVATE ${LLVM_LIBRARIES})
