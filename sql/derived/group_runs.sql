-- One row per group and run in it. Besides the groups that a benchmark defines, the runs of each modality are one.
-- The analysis pools those only if the benchmark defines no pooled group. `run_group` is unique across benchmarks.
-- key: run_group, run_id
-- stored: whole
with runs as (
    select
        *,
        list(n_choices) over (partition by benchmark, base_model) as choices_of_model
    from core.runs
),

candidates as (
    select
        runs.run_id,
        rules.benchmark,
        rules.group_name,
        rules.is_pooled,
        rules.with_human and runs.role = 'human' as is_reference
    from runs
    inner join definitions.run_groups as rules on runs.benchmark = rules.benchmark
    where
        (rules.modality is null or runs.modality = rules.modality)
        and (rules.n_choices is null or runs.n_choices = rules.n_choices)
        and (
            is_reference
            or (rules.roles is null or list_contains(rules.roles, runs.role))
            and (rules.models_with_choices is null or list_has_all(runs.choices_of_model, rules.models_with_choices))
        )
    -- A human who joins as a reference does not make a group alone.
    qualify bool_or(not is_reference) over (partition by rules.benchmark, rules.group_name)
),

members as (
    select
        case when benchmarks.is_default then group_name else benchmark || '/' || group_name end as run_group,
        group_name,
        run_id,
        is_pooled,
        false as is_modality
    from candidates
    inner join definitions.benchmarks using (benchmark)
    union all
    select
        sets.item_set || runs.modality as run_group,
        array_to_string(list_prepend(runs.modality, sets.tags), ':') as group_name,
        runs.run_id,
        runs.benchmark not in (
            select rules.benchmark from definitions.run_groups as rules
            where rules.is_pooled
        ) as is_pooled,
        true as is_modality
    from runs
    inner join derived.item_sets as sets on runs.run_id = sets.run_id
)

select
    members.*,
    runs.benchmark,
    runs.model,
    runs.display_name,
    runs.role,
    runs.n_choices,
    runs.chance,
    (row_number() over (
        partition by members.run_group order by runs.model, runs.modality, runs.condition, runs.revision
    ))::integer as run_number
from members
inner join runs on members.run_id = runs.run_id
