add_library(sr_stored STATIC basis.c bounds.c folder.c note.c plan.c symptoms.c table.c)
target_link_libraries(sr_stored PUBLIC sr_domain sr_system)
