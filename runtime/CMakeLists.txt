include(embed.cmake)

add_subdirectory(system)
add_subdirectory(launch)
add_subdirectory(model)
add_subdirectory(cmake)
add_subdirectory(scorep)
