-- Each run's total, levels and abilities, under both weight sets.
-- lmms-eval reports the `scorer` total, and only the `published` one is comparable with the paper's. The interval is
-- for the total.
-- key: run_id, weight_set
-- table: Levels and abilities
with scores as (
    select
        run_id,
        model,
        weight_set,
        max(ci_low) filter (kind = 'total') over total as ci_low,
        max(ci_high) filter (kind = 'total') over total as ci_high,
        bool_or(is_partial) filter (kind = 'total') over total as is_partial,
        node,
        score
    from spatialtree.scores
    window total as (partition by run_id, weight_set)
)

select
    * exclude (is_partial),
    is_partial
from scores
pivot (
    max(score) for node in (
        'Overall', 'L1', 'L2', 'L3', 'L4', 'L1/Geometry', 'L1/Motion', 'L1/Relation', 'L1/Localization',
        'L1/Orientation', 'L2/Underst.', 'L2/Memory', 'L3/Caus. Reas.', 'L3/Seq. Plan.', 'L4/Goal-Driven Execution',
        'L4/Open-world Exploration'
    )
)
order by weight_set desc, is_partial asc, overall desc, model asc
