-- The fewest and the most of an item's options that can carry each kind of error. An option that nobody picked
-- may carry any kind, up to the most that any item is seen to have. That limit is believed only for a task
-- with 20 items whose options are all known; other tasks have no rows. Fillers carry no kind of error.
-- key: run_group, item_id, task, label
-- stored: per group
with letters as (
    select
        run_group,
        task,
        count(distinct letter) as n_options
    from (
        from derived.correct_letters
        union all by name
        from derived.wrong_options
    ) as options
    where run_group in $groups
    group by all
),

option_counts as (
    select
        run_group,
        item_id,
        task,
        letters.n_options,
        letters.n_options - 1 - count(wrong.letter) as n_unknown
    from derived.correct_letters
    inner join letters using (run_group, task)
    left join derived.wrong_options as wrong using (run_group, item_id, task)
    group by run_group, item_id, task, letters.n_options
),

believed as (
    select
        run_group,
        task
    from option_counts
    where n_unknown = 0
    group by all
    having count(*) >= 20
),

known as (
    select
        wrong.run_group,
        wrong.item_id,
        wrong.task,
        wrong.label,
        count(*) as n_known
    from derived.wrong_options as wrong
    inner join derived.items on wrong.item_id = items.item_id
    inner join definitions.benchmarks on items.benchmark = benchmarks.benchmark
    where wrong.run_group in $groups and not macros.is_filler(wrong.label, benchmarks.filler_mark)
    group by all
),

labels as (
    select
        run_group,
        task,
        label,
        max(n_known) as most_seen
    from known
    semi join believed using (run_group, task)
    group by all
)

select
    run_group,
    item_id,
    task,
    label,
    option_counts.n_options,
    coalesce(known.n_known, 0) as fewest,
    least(fewest + option_counts.n_unknown, labels.most_seen) as most
from option_counts
inner join labels using (run_group, task)
left join known using (run_group, item_id, task, label)
