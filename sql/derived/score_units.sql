-- The units that each score of a run is a mean of: responses, or the sets of a composite that is all or nothing.
-- key: run_id, score_id, stratum, item_id, task
select
    scores.run_id,
    parts.score_id,
    parts.term,
    parts.stratum,
    parts.weight,
    parts.is_stratified,
    scores.item_id,
    scores.task,
    scores.cluster_number,
    scores.score
from derived.scores
inner join derived.score_tasks as parts on scores.run_id = parts.run_id and scores.task = parts.task
where parts.grouped_by is null and not parts.is_chance_adjusted
union all by name
select
    adjusted.* exclude (lowest_mean),
    items.cluster_number,
    1 as term,
    1 as stratum,
    1 as weight,
    false as is_stratified
from derived.adjusted_scores as adjusted
inner join derived.items on adjusted.item_id = items.item_id
union all by name
select
    * exclude (chance),
    score_id as task
from derived.all_or_nothing_scores
