-- Each scene's part in each of a run's means: the `total` of its `size` values. A scene with no value has no row.
-- A `field` is a task or composite if `is_score`, and otherwise a measure. `turn` is 0 except along a curve.
-- Inertia pools objects. Information gain never falls, so a scene that has ended keeps its last value.
-- key: run_id, field, turn, scene
-- stored: per run
with measures as (
    select
        measures.run_id,
        measures.cluster as scene,
        regexp_replace(measures.field, '^evaluation[.]per_task[.](.+)[.]avg_accuracy$', '\1') as field,
        starts_with(measures.field, 'evaluation.') as is_score,
        case when measures.field = 'cogmap.cogmap_fb.metrics.inertia_list' then 0 else measures.position end as turn,
        measures.value
    from raw.measures
    semi join derived.theory_of_space_runs as runs on measures.run_id = runs.run_id
    -- This one is the scene's own mean of inertia, and the mean of those is not the paper's figure.
    where measures.value is not null and measures.field != 'cogmap.cogmap_fb.metrics.inertia'
),

last_gains as (
    select
        run_id,
        scene,
        field,
        is_score,
        max(turn) as last_turn,
        max(max(turn)) over (partition by run_id) as longest,
        arg_max(value, turn) as value
    from measures
    where field = 'exploration.infogain_per_turn'
    group by run_id, scene, field, is_score
),

all_values as (
    select * from measures
    union all by name
    select
        * exclude (last_turn, longest),
        unnest(range(last_turn + 1, longest + 1))::integer as turn
    from last_gains
    union all by name
    select
        responses.run_id,
        responses.cluster as scene,
        parts.score_id as field,
        true as is_score,
        0 as turn,
        responses.score as value
    from core.responses
    inner join derived.score_tasks as parts on responses.run_id = parts.run_id and responses.task = parts.task
    where responses.benchmark = 'theory_of_space' and responses.score is not null and parts.score_id != 'SceneAverage'
)

select
    run_id,
    field,
    turn,
    scene,
    is_score,
    case when regexp_matches(field, 'inertia|_minus_') then -1 else 0 end as lowest,
    case when regexp_matches(field, '_steps|_cost|action_counts') then 'inf'::double else 1 end as highest,
    count(*) as size,
    macros.stable_sum(value) as total
from all_values
group by run_id, field, turn, scene, is_score
