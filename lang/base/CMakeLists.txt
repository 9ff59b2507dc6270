add_library(sr_base STATIC
  arena.c buffer.c components.c diagnostics.c digraph.c file.c language.c map.c source.c suggest.c text.c utf8.c value.c)
