-- A run's wrong totals, and its right ones, by which of the two components was wrong. `share` is of `n_totals`.
-- `unscored` holds the scenes that lack a component's score. A run that never has both has no rows.
with cases as (
    from (
        values
        (1, 'visible_only', 0, 1),
        (2, 'hidden_only', 1, 0),
        (3, 'both', 0, 0),
        (4, 'neither', 1, 1),
        (5, 'unscored', null, null)
    ) as cases (position, wrong_components, visible_score, hidden_score)
),

counts as (
    select
        outcomes.run_id,
        outcomes.total_score,
        coalesce(cases.wrong_components, 'unscored') as wrong_components,
        count(*) as n
    from derived.outcomes
    left join cases on outcomes.visible_score = cases.visible_score and outcomes.hidden_score = cases.hidden_score
    where outcomes.total_score is not null
    group by all
)

select
    runs.run_id,
    runs.model,
    runs.modality,
    totals.total,
    cases.wrong_components,
    coalesce(counts.n, 0) as n,
    coalesce(sum(counts.n) over (partition by runs.run_id, totals.total), 0)::bigint as n_totals,
    macros.ratio(coalesce(counts.n, 0), n_totals) as share
from core.runs
cross join (values ('wrong', 0), ('right', 1)) as totals (total, score)
cross join cases
left join counts
    on
        runs.run_id = counts.run_id
        and totals.score = counts.total_score
        and cases.wrong_components = counts.wrong_components
semi join counts as complete on runs.run_id = complete.run_id and complete.wrong_components != 'unscored'
order by runs.model, runs.modality, totals.score, cases.position
