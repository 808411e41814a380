-- Runs of the same items take different averages for their overall scores, which are therefore not comparable.
-- A warning for each of those runs.
-- key: run_id, task
with rules as (
    select distinct
        sets.item_set,
        terms.run_id,
        terms.rule
    from derived.run_terms as terms
    inner join derived.item_sets as sets on terms.run_id = sets.run_id
    where terms.composite = 'overall'
)

select
    rules.run_id,
    'overall' as task,
    'warning' as severity,
    format('its average is {}, and that of another run is not', coalesce(evaluations.average, 'micro')) as detail
from rules
left join raw.evaluations on rules.run_id = evaluations.run_id
qualify count(distinct rules.rule) over (partition by rules.item_set) > 1
