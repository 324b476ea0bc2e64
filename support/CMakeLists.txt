msc_layer(support)

add_library(msc_test_main STATIC test_main.cpp)
target_link_libraries(msc_test_main PUBLIC doctest::doctest)
