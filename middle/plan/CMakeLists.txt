find_package(nlohmann_json 3.11 REQUIRED)

msc_layer(plan USES msc_fuse msc_serialize)
target_link_libraries(msc_plan PRIVATE nlohmann_json::nlohmann_json)
