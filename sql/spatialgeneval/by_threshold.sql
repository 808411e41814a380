-- Each run's scores if a question needed `min_count` votes to be right. The official threshold is 4.
-- key: run_id, min_count, task
with thresholds as (
    select unnest(range(1, max(len(votes.votes)) + 1)) as min_count from spatialgeneval.votes
)

select
    votes.run_id,
    votes.model,
    thresholds.min_count,
    parts.score_id as task,
    count(*) as n,
    count(*) filter (votes.n_for >= thresholds.min_count) / n as accuracy
from spatialgeneval.votes
cross join thresholds
inner join derived.score_tasks as parts on votes.run_id = parts.run_id and votes.dimension = parts.task
group by votes.run_id, votes.model, thresholds.min_count, parts.score_id
order by all
