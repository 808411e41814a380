-- Some questions do not have five votes, and still need four to be right.
-- A warning for any such question.
-- gravity: 1
-- effect: Questions with fewer votes are harder to pass, and those with more are easier.
-- remedy: Judge those prompts again.
-- key: run_id
-- stored: whole
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('{:,} of its questions, with {} to {} votes', count(*), min(len(votes)), max(len(votes))) as detail
from spatialgeneval.votes
where len(votes) != 5
group by run_id
