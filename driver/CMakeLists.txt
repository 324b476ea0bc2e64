find_package(CLI11 REQUIRED)

add_subdirectory(session)
msc_layer(driver USES msc_session msc_export)
msc_embed_python(driver python)
target_link_libraries(msc_driver PRIVATE CLI11::CLI11)
msc_embed_text(driver page.html page_template.h kPageTemplate)
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS MSC_VERSION="${PROJECT_VERSION}")

add_executable(msc main.cpp)
target_link_libraries(msc PRIVATE msc_driver)

if(MSC_SANITIZE)
  target_sources(msc PRIVATE sanitized_main.cpp)
  target_link_options(msc PRIVATE LINKER:--wrap=_Znwm)
endif()
