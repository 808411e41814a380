-- Signed sums of runs' scores, on the items that all the runs of a sum have scored, estimated as any difference is.
-- A `gain` is a run less its base. `joint` is that gain again, on the items of `synergy`, which takes from it the gain
-- of each run that was trained on one of its abilities alone. A sum lies between -`reach` and `reach`.
-- key: run_id, contrast, score_id
-- stored: whole
with parts as (
    select
        *,
        count(*) over (partition by run_id) as n_parts
    from derived.spatialtree_parts
    qualify count(alone_run_id) over (partition by run_id) = n_parts
),

terms as (
    select
        run_id,
        'gain' as contrast,
        1 as reach,
        unnest([run_id, base_run_id]) as member,
        unnest([1, -1]) as coefficient
    from derived.spatialtree_training
    where base_run_id is not null
    union distinct
    select
        run_id,
        unnest(['joint', 'joint', 'joint', 'synergy', 'synergy', 'synergy']) as contrast,
        n_parts as reach,
        unnest([run_id, base_run_id, alone_run_id, run_id, base_run_id, alone_run_id]) as member,
        unnest([1, -1, 0, 1, n_parts - 1, -1]) as coefficient
    from parts
),

counted_terms as (
    select
        *,
        count(*) over (partition by run_id, contrast) as n_members
    from terms
),

sums as (  -- noqa: ST03
    select
        terms.run_id,
        units.score_id,
        { 'contrast': terms.contrast, 'reach': terms.reach } as subject,
        units.term,
        units.stratum,
        units.weight,
        units.is_stratified,
        units.is_stratified as is_zero_filled,
        units.cluster_number,
        1 as size,
        macros.score_sum(terms.coefficient * units.score) / terms.reach as total
    from counted_terms as terms
    inner join derived.score_units as units on terms.member = units.run_id
    semi join derived.spatialtree_nodes as nodes on units.score_id = nodes.score_id and nodes.kind != 'leaf'
    group by
        terms.run_id, terms.contrast, terms.reach, terms.n_members, units.score_id, units.term, units.stratum,
        units.weight, units.is_stratified, units.cluster_number
    having count(*) = terms.n_members
),

completeness as (
    select
        terms.run_id,
        terms.contrast,
        coverage.task as score_id,
        bool_or(coverage.is_partial) as is_partial
    from terms
    inner join metrics.coverage on terms.member = coverage.run_id
    group by all
)

select
    estimates.run_id,
    estimates.subject.contrast,
    estimates.subject.reach,
    estimates.score_id,
    estimates.n,
    estimates.df,
    estimates.mean * estimates.subject.reach as estimate,
    estimates.se * estimates.subject.reach as se,
    completeness.is_partial
from macros.estimates('sums', 1) as estimates
inner join completeness
    on
        estimates.run_id = completeness.run_id
        and estimates.subject.contrast = completeness.contrast
        and estimates.score_id = completeness.score_id
