-- Each item across the runs of a pool, as `analysis.items` describes it.
-- `answers` names a relation like `derived.pooled_answers`, which must hold whole pools and whole tasks.
-- key: benchmark, pool, task, item_id
create macro macros.item_summaries(answers) as table
    with run_means as (
        select
            run_id,
            task,
            benchmark,
            pool,
            is_human,
            answers_by,
            count(*) as n,
            macros.score_sum(score) as total
        from query_table(answers)
        group by all
    ),

    with_rest as (
        select
            given.*,
            round((run_means.total - given.score) / nullif(run_means.n - 1, 0), 12) as rest
        from query_table(answers) as given
        inner join run_means on given.run_id = run_means.run_id and given.task = run_means.task
    ),

    difficulties as (
        select
            benchmark,
            pool,
            task,
            item_id,
            count(*) as n_runs,
            macros.unit_sum(score) / count(*) as mean_score,
            case
                when
                    min(score) filter (rest is not null) < max(score) filter (rest is not null)
                    and max(rest) - min(rest) > 1e-9
                    then macros.sample_corr(case when rest is not null then score end, rest)
            end as discrimination,
            mode(truth order by truth) as truth
        from with_rest
        group by benchmark, pool, task, item_id
    ),

    -- Letters and labels cannot be counted together, so only the runs with the commoner kind have a say.
    strong_runs as (
        select
            run_id,
            task
        from run_means
        where not is_human
        window peers as (partition by benchmark, pool, task)
        qualify
            total / n > median(total / n) over peers - 1e-12
            and (answers_by = 'label') = (
                count(*) filter (answers_by = 'label') over peers > count(*) filter (answers_by != 'label') over peers
            )
    ),

    -- A run that has another truth than most was asked something else.
    strong_answers as (
        select given.* from query_table(answers) as given
        semi join strong_runs on given.run_id = strong_runs.run_id and given.task = strong_runs.task
        inner join difficulties
            on
                given.pool = difficulties.pool
                and given.task = difficulties.task
                and given.item_id = difficulties.item_id
        where case
            when given.has_shuffled_options or coalesce(given.truth = difficulties.truth, true) then true
            else macros.answer_key(given.truth) = macros.answer_key(difficulties.truth)
        end
    ),

    top_answers as (
        select
            pool,
            task,
            item_id,
            min(answer) as top_answer,
            (sum(count(*)) over item)::bigint as n_strong_runs,
            nullif(count(answer), 0) / sum(count(*)) over item as top_share,
            macros.unit_sum(answer_score) / count(*) < 0.5 as is_scored_wrong
        from strong_answers
        group by pool, task, item_id, macros.answer_key(answer)
        window item as (partition by pool, task, item_id)
        qualify row_number() over (item order by count(answer) desc, min(answer) asc) = 1
    )

    select
        difficulties.*,
        tops.top_answer,
        tops.top_share,
        coalesce(tops.n_strong_runs >= 4 and tops.top_share >= 0.8 and tops.is_scored_wrong, false) as is_suspect,
        coalesce(tops.n_strong_runs, 0) as n_strong_runs
    from difficulties
    left join top_answers as tops using (pool, task, item_id);
