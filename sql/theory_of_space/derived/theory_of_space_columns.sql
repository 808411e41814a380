-- The field behind each column of the paper's tables. The match is an inference, from definitions and close values.
-- key: field
select * from (
    values
    (1, 'exploration', 'avg_step', 'exploration.action_cost'),
    (2, 'exploration', 'turns', 'exploration.n_exploration_steps'),
    (3, 'exploration', 'node_coverage', 'exploration.last_node_coverage'),
    (4, 'exploration', 'edge_coverage', 'exploration.last_edge_coverage'),
    (5, 'exploration', 'information_gain', 'exploration.final_information_gain'),
    (6, 'exploration', 'failed_actions', 'exploration.action_fail_ratio'),
    (7, 'exploration', 'valid_actions', 'exploration.valid_action_ratio'),
    (8, 'beliefs', 'correctness_ori', 'cogmap.exploration.correctness.last_global_vs_gt_full.facing'),
    (9, 'beliefs', 'correctness_pos', 'cogmap.exploration.correctness.last_global_vs_gt_full.pos'),
    (10, 'beliefs', 'correctness_overall', 'cogmap.exploration.correctness.last_global_vs_gt_full.overall'),
    (11, 'beliefs', 'perception_ori', 'cogmap.exploration.error.local_vs_gt_local_avg.facing'),
    (12, 'beliefs', 'perception_pos', 'cogmap.exploration.error.local_vs_gt_local_avg.pos'),
    (13, 'beliefs', 'local_global_ori', 'cogmap.exploration.consistency.local_vs_global_avg.facing'),
    (14, 'beliefs', 'local_global_pos', 'cogmap.exploration.consistency.local_vs_global_avg.pos'),
    (15, 'beliefs', 'stability_ori', 'cogmap.exploration.consistency.facing_stability_avg'),
    (16, 'beliefs', 'stability_pos', 'cogmap.exploration.consistency.position_stability_avg'),
    (17, 'beliefs', 'self_tracking_ori', 'cogmap.exploration.error.agent_vs_gt_agent_avg.facing'),
    (18, 'beliefs', 'self_tracking_pos', 'cogmap.exploration.error.agent_vs_gt_agent_avg.pos'),
    (19, 'beliefs', 'uncertainty', 'cogmap.exploration.fog_probe.f1_avg'),
    (20, 'revision', 'steps_all', 'exploration.false_belief_action_cost'),
    (21, 'revision', 'steps_redundant', 'exploration.false_belief_action_cost_after_seen'),
    (22, 'revision', 'identification_ori', 'exploration.false_belief_f1_facing'),
    (23, 'revision', 'identification_pos', 'exploration.false_belief_f1_position'),
    (24, 'revision', 'belief_correctness_ori', 'cogmap.cogmap_fb.metrics.changed.facing'),
    (25, 'revision', 'belief_correctness_pos', 'cogmap.cogmap_fb.metrics.changed.pos'),
    (26, 'revision', 'inertia_ori', 'cogmap.cogmap_fb.metrics.retention.facing'),
    (27, 'revision', 'inertia_pos', 'cogmap.cogmap_fb.metrics.inertia_list'),
    (28, 'revision', 'revision_turns', 'exploration.false_belief_steps')
) as listed (position, paper_table, column_name, field)
