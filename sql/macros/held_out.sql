-- The score that choosing a checkpoint by this benchmark really gives, since the best of several noisy scores is too
-- high. The clusters are dealt in turn into five folds. Each fold is scored by the step that is best on the other
-- four, which in a tie is the earliest. A line needs five clusters and two steps.
-- `step_units` names a relation like `macros.arm_units`, with each step's `line_id` and its `position` on the line.
-- key: line_id, score_id
create macro macros.held_out(step_units) as table
    with lines as (
        select
            line_id,
            score_id,
            count(distinct position) as n_steps
        from query_table(step_units)
        group by all
    ),

    -- Only the units that every step has are dealt.
    dealt as (
        select
            line_id,
            score_id,
            units.stratum,
            units.item_id,
            units.task,
            (dense_rank() over (partition by line_id, score_id order by units.cluster_number) - 1) % 5 as fold
        from query_table(step_units) as units
        inner join lines using (line_id, score_id)
        where lines.n_steps > 1
        group by line_id, score_id, units.stratum, units.item_id, units.task, units.cluster_number, lines.n_steps
        having count(*) = lines.n_steps
    ),

    folds as (
        select
            line_id as run_id,
            score_id,
            units.position,
            units.term,
            stratum,
            units.weight,
            units.is_stratified,
            units.is_stratified as is_zero_filled,
            dealt.fold as cluster_number,
            count(*) as size,
            macros.arm_sum(units.score, units.seed_scores) as total
        from query_table(step_units) as units
        inner join dealt using (line_id, score_id, stratum, item_id, task)
        group by all
    ),

    other_folds as (  -- noqa: ST03
        select
            folds.*,
            { 'fold': held.fold, 'position': folds.position } as subject
        from folds
        inner join range(5) as held (fold) on folds.cluster_number != held.fold
    ),

    highest as (
        select
            tried.run_id,
            tried.score_id,
            tried.subject.fold as cluster_number,
            tried.subject.position
        from macros.means('other_folds') as tried
        qualify
            tried.mean > max(tried.mean) over (partition by tried.run_id, tried.score_id, tried.subject.fold) - 1e-12
    ),

    earliest as (
        select
            run_id,
            score_id,
            cluster_number,
            min(position) as position
        from highest
        group by all
    ),

    chosen as (  -- noqa: ST03
        select
            folds.*,
            0 as subject
        from folds
        semi join earliest using (run_id, score_id, cluster_number, position)
        qualify max(cluster_number) over (partition by run_id, score_id) = 4
    )

    select
        run_id as line_id,
        score_id,
        mean as held_out_accuracy
    from macros.means('chosen');
