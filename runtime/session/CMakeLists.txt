add_library(sr_session STATIC choose_installation.c fit.c gap.c input.c rule_layers.c session.c short_forms.c)
target_link_libraries(sr_session PUBLIC sr_compile sr_cmake sr_plan sr_scorep PRIVATE sr_launch)
target_compile_definitions(sr_session PRIVATE
  "SR_BINDIR=\"${CMAKE_INSTALL_BINDIR}\"" "SR_SYSCONFDIR=\"${CMAKE_INSTALL_SYSCONFDIR}\"")

# The shipped rules, in their two layers. They have no CMakeLists.txt of their own, because
# `scorep-rules test stdrules` would take the folder for a case.
set(detection_rules options.rules components.rules compilers.rules variables.rules autodetect.rules evidence.rules)
set(installation_rules installation.rules)
foreach(layer detection_rules installation_rules)
  list(TRANSFORM ${layer} PREPEND ${PROJECT_SOURCE_DIR}/stdrules/)
  sr_embed(sr_session sr_${layer} ${${layer}})
  install(FILES ${${layer}} DESTINATION ${CMAKE_INSTALL_DATADIR}/scorep-rules/stdrules)
endforeach()
