cmake_minimum_required(VERSION 3.25)
project(msc VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Toolchain.cmake)
include(cmake/Layer.cmake)

enable_testing()
add_subdirectory(support)
add_subdirectory(grammar)
add_subdirectory(frontend)
add_subdirectory(middle)
add_subdirectory(backend)
add_subdirectory(driver)
