add_library(sr_session STATIC
  candidate_walk.c choose_installation.c estimate.c fit.c gap.c input.c rule_layers.c session.c short_forms.c)
target_link_libraries(sr_session PUBLIC sr_compile sr_cmake sr_plan sr_scorep PRIVATE sr_launch)
target_compile_definitions(sr_session PRIVATE
  "SR_BINDIR=\"${CMAKE_INSTALL_BINDIR}\"" "SR_SYSCONFDIR=\"${CMAKE_INSTALL_SYSCONFDIR}\"")

# The shipped rules, in their three layers. They have no CMakeLists.txt of their own, because
# `scorep-rules test stdrules` would take the folder for a case.
set(detection_rules options components compilers variables symptoms autodetect facts openmp threads mpi shmem gpu
  kokkos user build)
set(installation_rules linking opari2 opari2_faults unmeasured nvcc releases runtime hidden_threads avoid)
set(evidence_rules scope serial threads_first outside)
set(detection_folder stdrules)
set(installation_folder stdrules/installation)
set(evidence_folder stdrules/evidence)
foreach(layer detection installation evidence)
  set(files ${${layer}_rules})
  list(TRANSFORM files REPLACE ".+" "${PROJECT_SOURCE_DIR}/${${layer}_folder}/\\0.rules")
  sr_embed(sr_session sr_${layer}_rules ${files})
  install(FILES ${files} DESTINATION ${CMAKE_INSTALL_DATADIR}/scorep-rules/${${layer}_folder})
endforeach()
