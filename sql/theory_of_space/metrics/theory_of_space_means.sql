-- The mean of each measure, and of each turn of each curve, with its standard error over scenes.
-- key: run_id, field, turn
-- stored: per run
select
    run_id,
    field,
    turn,
    lowest,
    highest,
    macros.stable_sum(total) / sum(size) as value,
    sum(size)::bigint as n,
    count(*) as n_scenes,
    macros.clustered_se(size, total, 1) as se
from derived.theory_of_space_scenes
where not is_score
group by run_id, field, turn, lowest, highest
