-- The ways in which the traced task's direct prerequisites can be wrong. `n_wrong` is 2 for any number from two up.
-- key: benchmark, wrong_components
with cases as (
    select
        components.benchmark,
        components.position,
        coalesce(tasks.short_name, components.component) || '_only' as wrong_components,
        1 as n_wrong,
        components.component as only_wrong
    from metrics.components
    left join definitions.tasks on components.benchmark = tasks.benchmark and components.component = tasks.task
    union all by name
    select
        benchmark,
        max(position) + unnest([1, 2, 3]) as position,
        unnest(
            case count(*)
                when 1 then [null, 'none', 'unscored']
                when 2 then ['both', 'neither', 'unscored']
                else ['several', 'none', 'unscored']
            end
        ) as wrong_components,
        unnest([2, 0, null]) as n_wrong
    from metrics.components
    group by benchmark
)

select * from cases
where wrong_components is not null
