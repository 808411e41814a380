-- Every measure of exploration, belief and revision, named for its keys in metrics.json, with its 95% interval.
-- A value is the mean over the `n` scenes that have one. Position inertia pools `n` objects, clustered by scene.
-- `column_name` is the measure's column in the paper's tables. The evaluation modes of a run share these.
-- key: run_id, field
-- table: Every measure, with its interval
with known as (
    select * exclude (turn) from stats.theory_of_space_means
    where turn = 0
    union all by name
    select
        run_id,
        'evaluation.overall.avg_accuracy' as field,
        accuracy as value,
        n_clusters as n,
        n_clusters as n_scenes,
        se,
        ci_low,
        ci_high
    from analysis.accuracy
    where benchmark = 'theory_of_space' and task = 'overall' and accuracy is not null
),

unknown as (
    select distinct
        measures.run_id,
        measures.field,
        0 as n,
        0 as n_scenes
    from raw.measures
    anti join known on measures.run_id = known.run_id and measures.field = known.field
    where measures.value is null
),

all_measures as (
    select * from known
    union all by name
    select * from unknown
)

select
    runs.* exclude (is_first_mode, run_label),
    all_measures.* exclude (run_id),
    listed.column_name
from all_measures
inner join derived.theory_of_space_runs as runs on all_measures.run_id = runs.run_id
left join derived.theory_of_space_columns as listed on all_measures.field = listed.field
order by
    runs.model, runs.modality, runs.exploration, runs.mode nulls first, runs.run_id, listed.position, all_measures.field
