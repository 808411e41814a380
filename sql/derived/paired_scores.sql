-- For each item of a dependent task: whether that task was right, and whether each scored task that it builds on was.
-- Right means a score of 1. Paired on the cluster, a prerequisite is right when all its items there are, and is
-- not scored if one of them is blank.
-- An item on which the dependent task is not scored may have rows for the others, which readers leave out.
-- Of an item's repeats, the first is judged.
-- key: run_id, item_id, dependent, task
with on_the_item as (
    select
        benchmark,
        task as dependent,
        prerequisite as task,
        is_direct
    from definitions.prerequisites
    where pair_on = 'item'
    union
    select
        benchmark,
        task as dependent,
        task,
        true as is_direct
    from definitions.prerequisites
),

on_the_cluster as (
    select
        responses.run_id,
        items.cluster_number,
        needs.task as dependent,
        responses.task,
        needs.is_direct,
        bool_and(coalesce(macros.first_score(responses.score, responses.n_repeats, responses.first_score), 0) = 1)
            as is_right
    from raw.responses
    inner join raw.runs on responses.run_id = runs.run_id
    inner join definitions.prerequisites as needs
        on runs.benchmark = needs.benchmark and responses.task = needs.prerequisite
    inner join definitions.benchmarks on runs.benchmark = benchmarks.benchmark
    inner join derived.items on responses.item_id = items.item_id
    where needs.pair_on = 'cluster'
    group by all
    having bool_and(
        macros.first_score(responses.score, responses.n_repeats, responses.first_score) is not null
        or benchmarks.counts_blank_as_wrong
    )
)

select
    scores.run_id,
    scores.benchmark,
    scores.item_id,
    needs.dependent,
    scores.task,
    needs.is_direct,
    scores.first_score = 1 as is_right
from derived.scores
inner join on_the_item as needs on scores.benchmark = needs.benchmark and scores.task = needs.task
where scores.first_score is not null
union all
select
    scores.run_id,
    scores.benchmark,
    scores.item_id,
    needs.dependent,
    needs.task,
    needs.is_direct,
    needs.is_right
from derived.scores
inner join on_the_cluster as needs
    on scores.run_id = needs.run_id and scores.cluster_number = needs.cluster_number and scores.task = needs.dependent
