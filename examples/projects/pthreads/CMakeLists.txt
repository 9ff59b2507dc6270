# On a recent glibc Threads::Threads adds no flag, so Score-P alone would not notice the threads.
cmake_minimum_required(VERSION 3.21)
project(collatz C)

find_package(Threads REQUIRED)

add_executable(collatz main.c)
target_link_libraries(collatz PRIVATE Threads::Threads)
