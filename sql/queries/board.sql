-- The accuracy of $runs on each of $tasks, best first, and chance-adjusted if $adjust.
-- Coverage is of the items that any of these runs has, within one split, so that a stray run elsewhere changes nothing.
-- key: run_id, task
with board as (
    select
        *,
        case when $adjust then chance end as guessed
    from stats.accuracy_intervals
    where run_id in $runs and task in $tasks
),

sizes as (
    select
        sets.item_set,
        responses.task,
        count(distinct responses.item_id) as n_items
    from raw.responses
    inner join derived.item_sets as sets on responses.run_id = sets.run_id
    where
        responses.run_id in (select board.run_id from board)
        and responses.task in (
            select parts.task from derived.score_tasks as parts
            where parts.run_id in $runs and parts.score_id in $tasks
        )
    group by all
),

parts as (
    select
        parts.*,
        sizes.n_items,
        coalesce(run_tasks.n, 0) as n,
        sizes.n_items - counts.n_items as n_absent
    from derived.score_tasks as parts
    semi join board on parts.run_id = board.run_id and parts.score_id = board.task
    inner join derived.item_sets as sets on parts.run_id = sets.run_id
    left join sizes on sets.item_set = sizes.item_set and parts.task = sizes.task
    left join derived.run_tasks on parts.run_id = run_tasks.run_id and parts.task = run_tasks.task
    left join metrics.answer_counts as counts on parts.run_id = counts.run_id and parts.task = counts.task
),

shares as (
    select
        run_id,
        score_id as task,
        coalesce(shares.item_share, 0) as item_share,
        sum(parts.n_absent)::bigint as n_absent
    from macros.item_shares('parts') as shares
    inner join parts using (run_id, score_id)
    group by all
),

scores as (
    select
        board.run_id,
        board.task,
        board.n,
        board.n_clusters,
        macros.chance_adjust(board.accuracy, board.guessed) as accuracy,
        board.se / (1 - coalesce(board.guessed, 0)) as se,
        board.se / (1 - coalesce(board.guessed, 0)) as se_items,
        board.df,
        macros.chance_adjust(board.ci_low, board.guessed) as ci_low,
        macros.chance_adjust(board.ci_high, board.guessed) as ci_high,
        macros.chance_adjust(board.baseline, board.guessed) as baseline,
        board.chance,
        board.accuracy as raw_accuracy,
        least(shares.item_share, board.weight_share) as coverage,
        macros.is_partial(shares.item_share, benchmarks.full_coverage, board.lacking_tasks) as is_partial,
        board.scored_tasks,
        board.lacking_tasks,
        shares.n_absent,
        board.n_unscored,
        board.n_blank_repeats
    from board
    inner join shares on board.run_id = shares.run_id and board.task = shares.task
    inner join definitions.benchmarks on board.benchmark = benchmarks.benchmark
)

select
    scores.*,
    row_number() over (
        partition by scores.task
        order by
            round(scores.accuracy, 12) desc, runs.model asc, runs.modality asc, runs.condition asc, runs.revision desc
    ) as rank
from scores
inner join core.runs on scores.run_id = runs.run_id
order by scores.task, rank
