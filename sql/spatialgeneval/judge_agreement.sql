-- How far the judge agrees with itself, overall and on each dimension.
-- `agreement` is the share of votes that go to their question's commonest answer. `near_miss` is the share of
-- questions that a majority got right and that still count as wrong, and `doubtful` the share of votes that
-- may be misread.
-- key: run_id, task
-- table: The judge's agreement
select
    runs.run_id,
    runs.model,
    runs.condition['judge'] as judge,
    parts.score_id as task,
    count(*) as n,
    macros.ratio(sum(votes.n_agreeing), sum(len(votes.votes))) as agreement,
    count(*) filter (votes.n_agreeing = len(votes.votes) and votes.n_agreeing > 0) / n as unanimous,
    count(*) filter (2 * votes.n_for > len(votes.votes) and votes.n_for < 4) / n as near_miss,
    macros.ratio(sum(votes.n_doubtful), sum(len(votes.votes))) as doubtful
from spatialgeneval.votes
inner join core.runs on votes.run_id = runs.run_id
inner join derived.score_tasks as parts on runs.run_id = parts.run_id and votes.dimension = parts.task
inner join definitions.tasks on runs.benchmark = tasks.benchmark and parts.score_id = tasks.task and tasks.is_drawn
group by runs.run_id, runs.model, runs.condition, parts.score_id, tasks.position
order by runs.model, judge, tasks.position
