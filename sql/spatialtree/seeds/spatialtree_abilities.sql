-- SpatialTree's abilities: each one's weight in its level under the two weight sets, and its leaves with theirs.
-- `scorer` is lmms-eval's. `published` gives the paper's averages, and is an inference that its authors do not state.
select *
from (
    values
    (1, 'L1', 'Geometry', 0.5, 0.5, ['Distance', 'Shape', 'Size'], [0.65, 0.1, 0.25]),
    (2, 'L1', 'Motion', 0.05, 0.05, ['Allo', 'Ego'], [0.5, 0.5]),
    (3, 'L1', 'Relation', 0.15, 0.15, ['Correspondence', 'Relative Direction'], [0.5, 0.5]),
    (4, 'L1', 'Localization', 0.2, 0.2, ['3D Detection', '3D Grounding'], [0.65, 0.35]),
    (5, 'L1', 'Orientation', 0.1, 0.1, ['Gravity', 'Object Orientation'], [0.4, 0.6]),
    (
        6, 'L2', 'Underst.', 0.5, 0.7,
        ['Affordance', 'Motion Understanding', 'Perspective Taking', 'Relation Understanding', 'Spatial Caption'],
        [0.25, 0.25, 0.05, 0.35, 0.1]
    ),
    (7, 'L2', 'Memory', 0.5, 0.3, ['Cognitive Map', 'Memory Retrieval'], [0.7, 0.3]),
    (8, 'L3', 'Caus. Reas.', 0.65, 0.65, ['Dynamics', 'Geometry Puzzles', 'Relation'], [0.3, 0.55, 0.15]),
    (9, 'L3', 'Seq. Plan.', 0.35, 0.35, ['Operation', 'Route'], [0.6, 0.4]),
    (10, 'L4', 'Goal-Driven Execution', 0.5, 0.5, ['Agentic Navigation', 'Robotic Arm'], [0.5, 0.5]),
    (11, 'L4', 'Open-world Exploration', 0.5, 0.5, ['Knowledge Acquisition', 'Self-Goaling'], [0.7, 0.3])
) as abilities (position, level, ability, scorer, published, leaves, leaf_weights)
