-- The letter of each item's right option, by a majority of the runs that record it. Many runs do not.
-- key: run_group, item_id, task
-- stored: per group
with votes as (
    select
        members.run_group,
        responses.item_id,
        responses.task,
        macros.as_letter(responses.truth) as letter,
        count(*) as n_runs
    from derived.choice_runs as members
    inner join raw.responses on members.run_id = responses.run_id and members.task = responses.task
    where not members.has_shuffled_options and letter is not null
    group by all
)

select
    run_group,
    item_id,
    task,
    arg_max(letter, n_runs) as letter
from votes
group by all
having 2 * max(n_runs) > sum(n_runs)
