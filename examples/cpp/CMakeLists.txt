cmake_minimum_required(VERSION 4.4)
project(shoal_example LANGUAGES CXX)

find_package(shoal REQUIRED)
add_executable(train_table train_table.cc)
target_link_libraries(train_table PRIVATE shoal::shoal)
