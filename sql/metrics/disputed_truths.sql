-- On how many items of a task a run's truth is not that of most like runs. In a tie, every side is counted.
-- Runs are alike within one modality and number of choices, and those with the same truths are read once.
-- key: run_id, task
-- stored: per group
with sides as (
    select
        members.run_group,
        coalesce(members.n_choices, 0) as n_choices,
        min(members.run_id) as side,
        list(members.run_id) as run_ids
    from derived.group_runs as members
    inner join derived.run_checksums on members.run_id = run_checksums.run_id
    inner join definitions.benchmarks on members.benchmark = benchmarks.benchmark
    where members.is_modality and members.run_group in $groups and not benchmarks.has_shuffled_options
    group by members.run_group, members.n_choices, run_checksums.truths_checksum
    qualify count(*) over (partition by members.run_group, members.n_choices) > 1
),

truths as not materialized (
    select
        sides.run_group,
        sides.n_choices,
        sides.side,
        len(sides.run_ids) as n_runs,
        responses.item_id,
        responses.task,
        responses.truth
    from sides
    inner join raw.responses on sides.side = responses.run_id
    where responses.truth is not null
),

-- Usually no truth is in doubt, which spares the rest of the work.
in_doubt as (
    select
        run_group,
        n_choices,
        item_id,
        task
    from truths
    group by all
    having min(hash(truth)) != max(hash(truth))
),

outvoted as (
    select
        side,
        task
    from truths
    semi join in_doubt using (run_group, n_choices, item_id, task)
    qualify
        2 * sum(n_runs) over (partition by run_group, n_choices, item_id, task, macros.answer_key(truth))
        <= sum(n_runs) over (partition by run_group, n_choices, item_id, task)
),

counts as (
    select
        side,
        task,
        count(*) as n_disputed
    from outvoted
    group by all
)

select
    sides.run_group,
    unnest(sides.run_ids) as run_id,
    counts.task,
    counts.n_disputed
from counts
inner join sides on counts.side = sides.side
