-- How far two judges agree on the ranking of the generators that both have judged.
-- Each generator is scored on the questions that both judges have. `n_swapped` counts the pairs of generators that the
-- judges put in opposite orders, and `mean_difference` is how much higher judge B scores. Spearman's rho needs three
-- generators, and Kendall's tau-b two. `n_partial` counts the generators with a partial run under either judge.
-- key: judge_a, judge_b, task
-- table: Two judges on the ranking
with scores as (
    select
        pairs.run_id,
        pairs.judge_a,
        pairs.judge_b,
        pairs.task,
        pairs.accuracy_a,
        pairs.accuracy_b,
        own.is_partial or other.is_partial as is_partial
    from spatialgeneval.judges_on_items as pairs
    inner join analysis.accuracy as own on pairs.run_id = own.run_id and pairs.task = own.task
    inner join analysis.accuracy as other on pairs.other_run_id = other.run_id and pairs.task = other.task
),

-- Counting the others below and above a score gives its rank from the middle, with ties sharing theirs.
generators as (
    select
        own.*,
        sum(sign(own.accuracy_a - other.accuracy_a)) as rank_a,
        sum(sign(own.accuracy_b - other.accuracy_b)) as rank_b,
        count(*) filter (own.accuracy_a != other.accuracy_a) as n_ordered_a,
        count(*) filter (own.accuracy_b != other.accuracy_b) as n_ordered_b,
        count(*) filter ((own.accuracy_a - other.accuracy_a) * (own.accuracy_b - other.accuracy_b) > 0) as n_alike,
        count(*) filter ((own.accuracy_a - other.accuracy_a) * (own.accuracy_b - other.accuracy_b) < 0) as n_opposite
    from scores as own
    inner join scores as other
        on own.judge_a = other.judge_a and own.judge_b = other.judge_b and own.task = other.task
    group by all
)

select
    judge_a,
    judge_b,
    generators.task,
    count(*) as n_generators,
    macros.safe_corr(count(*), sum(rank_a * rank_a), sum(rank_b * rank_b), sum(rank_a * rank_b)) as spearman,
    macros.ratio(sum(n_alike - n_opposite), sqrt(sum(n_ordered_a) * sum(n_ordered_b))) as kendall,
    (count(*) * (count(*) - 1) // 2)::bigint as n_pairs,
    (sum(n_opposite) // 2)::bigint as n_swapped,
    macros.unit_mean(accuracy_b - accuracy_a) as mean_difference,
    count(*) filter (is_partial) as n_partial
from generators
inner join definitions.tasks on generators.task = tasks.task and tasks.benchmark = 'spatialgeneval'
group by judge_a, judge_b, generators.task, tasks.position
having count(*) > 1
order by judge_a, judge_b, tasks.position
