-- Object Counting accuracy per run and kind of object.
-- key: run_id, object_type
select
    outcomes.run_id,
    scenes.object_type,
    count(*) as n,
    count(*) filter (outcomes.total_score = 1) as n_correct,
    n_correct / n as accuracy
from derived.outcomes
inner join derived.scenes on outcomes.item_id = scenes.item_id
where outcomes.total_score is not null and scenes.object_type is not null
group by outcomes.run_id, scenes.object_type
