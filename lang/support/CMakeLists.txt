add_library(sr_support STATIC
  arena.c buffer.c diagnostics.c digraph.c encoding.c file.c map.c path.c source.c suggest.c text.c utf8.c)
