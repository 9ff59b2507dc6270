add_library(sr_plan STATIC
  # The state of an evaluation.
  avoidance.c stored_models.c model_view.c facts.c votes.c evaluation.c
  # What the phases share.
  runner.c flow.c conflicts.c needs.c
  # The phases, in their order.
  split.c fact_rules.c step_votes.c flow_up.c flow_down.c environment.c late_rules.c link_checks.c
  # The driver and its result.
  modules.c recorded.c outcomes.c evaluate.c result.c)
target_link_libraries(sr_plan PUBLIC sr_vm sr_evidence)
