-- A vote is the first character of the judge's line, so lines such as "**B**" and "Answer: B" are misread.
-- A warning for any vote outside A to E, or at the start of a word.
-- gravity: 1
-- effect: A right answer may have lost its vote.
-- remedy: Judge again with a judge that answers with a bare letter.
-- key: run_id
-- stored: whole
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format(
        '{:,} of {:,} votes are outside A-E, or begin a word', sum(n_doubtful)::bigint, sum(len(votes))::bigint
    ) as detail
from spatialgeneval.votes
group by run_id
having sum(n_doubtful) > 0
