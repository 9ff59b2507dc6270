add_library(sr_domain STATIC catalogue.c components.c language.c symptom.c value.c vocabulary.c warning.c)
target_link_libraries(sr_domain PUBLIC sr_support)
