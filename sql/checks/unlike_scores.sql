-- Runs of the same items have different metrics or averages as their overall scores, and so are not comparable.
-- A warning for each of those runs.
-- gravity: 2
-- effect: The leaderboard names no leader among them.
-- remedy: Run them again with one metric, or define overall in a benchmark.toml.
-- key: run_id
with rules as (
    select distinct
        sets.item_set,
        terms.run_id,
        terms.rule,
        coalesce(evaluations.score_name, '') as score_name,
        coalesce(evaluations.average, 'micro') as average
    from derived.run_terms as terms
    inner join derived.item_sets as sets on terms.run_id = sets.run_id
    left join raw.evaluations on terms.run_id = evaluations.run_id
    where terms.composite = 'overall'
)

select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format(
        'it is scored by the {} average of {}, and another run is not',
        average,
        coalesce(nullif(score_name, ''), 'the usual metric')
    ) as detail
from rules
qualify count(distinct rule || '/' || score_name) over (partition by item_set) > 1
