msc_layer(export USES msc_cpu)
msc_embed_text(export dlpack.h dlpack_text.h kDlpackText)

# All that an exported library runs, as one object inside msc. So these layers are position-independent.
add_library(export_main OBJECT library_main.cpp model.cpp tensors.cpp)
target_link_libraries(export_main PRIVATE msc_runtime)
set(parts msc_runtime msc_plan msc_fuse msc_ops msc_ir msc_support)
set(archives)
foreach(part IN LISTS parts)
  list(APPEND archives $<TARGET_FILE:${part}>)
endforeach()
target_compile_options(export_main PRIVATE ${MSC_PIC})
add_custom_command(
  OUTPUT runtime.o
  BYPRODUCTS export_runtime.o
  COMMAND ${CMAKE_C_COMPILER} -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld -r -nostdlib -Wl,-S $<TARGET_OBJECTS:export_main> ${archives} -lgcc
          -o export_runtime.o
  COMMAND ${CMAKE_C_COMPILER} -c ${CMAKE_CURRENT_SOURCE_DIR}/runtime.s -o runtime.o
  DEPENDS export_main $<TARGET_OBJECTS:export_main> ${parts} runtime.s
  COMMAND_EXPAND_LISTS
  COMMENT "Embedding the runtime of exported libraries")
target_sources(msc_export PRIVATE runtime.o)
