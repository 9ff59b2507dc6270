cmake_minimum_required(VERSION 3.21)
project(solver CXX)
set(CMAKE_CXX_STANDARD 14)
add_executable(solver solver.cpp)
