find_package(Threads REQUIRED)
msc_layer(support USES Threads::Threads ${CMAKE_DL_LIBS})

add_library(msc_test_main STATIC test_main.cpp)
target_link_libraries(msc_test_main PUBLIC doctest::doctest)
