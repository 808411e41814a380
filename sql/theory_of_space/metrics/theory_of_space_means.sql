-- The mean of each measure, and of each turn of each curve, with its standard error over scenes.
-- key: run_id, field, turn
-- stored: per run
select
    run_id,
    field,
    turn,
    lowest,
    highest,
    macros.stable_sum(total) / sum(scenes.n) as value,
    sum(scenes.n)::bigint as n,
    count(*) as n_scenes,
    macros.clustered_se(scenes.n, total, 1) as se
from derived.theory_of_space_scenes as scenes
where not is_score
group by run_id, field, turn, lowest, highest
