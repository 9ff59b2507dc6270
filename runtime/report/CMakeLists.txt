add_library(sr_report STATIC candidates.c data.c explain.c messages.c reasons.c text.c why_not.c)
target_link_libraries(sr_report PUBLIC sr_eval PRIVATE sr_launch)
