-- Object Counting accuracy per run, difficulty factor and bin. A bin with no scored scene has no row.
-- key: run_id, factor, bin
select
    outcomes.run_id,
    bins.factor,
    bins.bin,
    bins.position,
    count(*) as n,
    count(*) filter (outcomes.total_score = 1) as n_correct,
    n_correct / n as accuracy
from derived.outcomes
inner join derived.scene_bins as bins on outcomes.item_id = bins.item_id
where outcomes.total_score is not null
group by outcomes.run_id, bins.factor, bins.bin, bins.position
