-- The letter of each scene's right option, by a majority of the runs that record it. Most runs do not.
-- stored: for the mcq pool
with votes as (
    select
        members.pool,
        responses.item_id,
        responses.task,
        macros.as_letter(responses.truth) as letter,
        count(*) as n_runs
    from derived.pool_runs as members
    inner join raw.responses on members.run_id = responses.run_id
    where members.pool = 'mcq' and letter is not null
    group by all
)

select
    pool,
    item_id,
    task,
    arg_max(letter, n_runs) as letter
from votes
group by all
having 2 * max(n_runs) > sum(n_runs)
