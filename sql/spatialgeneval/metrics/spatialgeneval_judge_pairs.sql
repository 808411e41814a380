-- Two judges' verdicts on one generator's images, counted by prompt, on the questions that both have judged.
-- Two runs are of the same images if they differ in nothing but the judge.
-- key: run_id, other_run_id, task, cluster_number
with judged as (
    select
        run_id,
        model,
        modality,
        condition['judge'] as judge,
        list_filter(map_entries(condition), lambda entry: entry['key'] != 'judge') as rest
    from core.runs
    where benchmark = 'spatialgeneval'
),

pairs as (
    select
        a.run_id,
        b.run_id as other_run_id,
        a.model,
        a.judge as judge_a,
        b.judge as judge_b
    from judged as a
    inner join judged as b on a.model = b.model and a.modality = b.modality and a.rest = b.rest and a.judge < b.judge
)

select
    pairs.*,
    parts.score_id as task,
    a.cluster_number,
    count(*) as size,
    count(*) filter (a.score = 1) as n_right_a,
    count(*) filter (b.score = 1) as n_right_b,
    count(*) filter (a.score = b.score) as n_same
from pairs
inner join derived.scores as a on pairs.run_id = a.run_id
inner join derived.scores as b on pairs.other_run_id = b.run_id and a.item_id = b.item_id and a.task = b.task
inner join derived.score_tasks as parts on pairs.run_id = parts.run_id and a.task = parts.task
group by all
