find_package(nlohmann_json 3.11 REQUIRED)

msc_layer(serialize USES msc_ops TEST_USES msc_interpret)
target_link_libraries(msc_serialize PRIVATE nlohmann_json::nlohmann_json)
