msc_layer(export USES msc_cpu)
msc_embed_text(export dlpack.h dlpack_text.h kDlpackText)

# All that an exported library runs, as one object inside msc.
add_library(export_main OBJECT library_main.cpp model.cpp tensors.cpp)
target_link_libraries(export_main PRIVATE msc_runtime)
target_compile_options(export_main PRIVATE ${MSC_PIC})
list(TRANSFORM MSC_EXPORTED_LAYERS PREPEND msc_ OUTPUT_VARIABLE layers)
list(TRANSFORM layers REPLACE .+ $<TARGET_FILE:\\0> OUTPUT_VARIABLE archives)
add_custom_command(
  OUTPUT runtime.o
  BYPRODUCTS export_runtime.o
  COMMAND ${CMAKE_C_COMPILER} -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld -r -nostdlib -Wl,-S
          $<TARGET_OBJECTS:export_main> ${archives} -lgcc -o export_runtime.o
  COMMAND ${CMAKE_C_COMPILER} -c ${CMAKE_CURRENT_SOURCE_DIR}/runtime.s -o runtime.o
  DEPENDS export_main $<TARGET_OBJECTS:export_main> ${layers} runtime.s
  COMMAND_EXPAND_LISTS
  COMMENT "Embedding the runtime of exported libraries")
target_sources(msc_export PRIVATE runtime.o)
