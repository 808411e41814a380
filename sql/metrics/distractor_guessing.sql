-- The least and the most often that blind guessing would pick each kind of error, and by how much a run exceeds
-- the most: among `all` its answers, and among the `wrong` ones, which a run's skill does not dilute.
-- Only for runs that were shown every option: which ones a 3-choice run saw is not recorded.
-- A run with over 1% of its picks impossible among the known options saw other options, and has no rows.
-- key: run_id, task, label
-- stored: per group
with clusters as (
    select
        members.run_group,
        responses.run_id,
        responses.task,
        bounds.label,
        bounds.n_options,
        items.cluster_number,
        count(*) as n_all,
        count(*) filter (lower(responses.label) != 'correct') as n_wrong,
        sum(bounds.fewest)::bigint as fewest,
        sum(bounds.most)::bigint as most,
        coalesce(sum(bounds.most) filter (lower(responses.label) != 'correct'), 0)::bigint as most_when_wrong,
        count(*) filter (responses.label = bounds.label) as picked,
        count(*) filter (responses.label = bounds.label and bounds.most = 0) as impossible
    from derived.choice_runs as members
    inner join raw.responses on members.run_id = responses.run_id and members.task = responses.task
    inner join derived.items on responses.item_id = items.item_id
    inner join metrics.option_bounds as bounds
        on
            members.run_group = bounds.run_group
            and responses.item_id = bounds.item_id
            and responses.task = bounds.task
            and members.n_choices = bounds.n_options
    where members.run_group in $groups and responses.label is not null
    group by all
),

-- In options, not shares, so that the sums are whole numbers.
excesses as (
    select
        *,
        picked * n_options - most as excess,
        picked * (n_options - 1) - most_when_wrong as wrong_excess
    from clusters
)

select
    run_group,
    run_id,
    task,
    label,
    sum(n_all)::bigint as n,
    count(*) as n_clusters,
    count(*) filter (n_wrong > 0) as n_wrong_clusters,
    sum(fewest) / n / n_options as guess_low,
    sum(most) / n / n_options as guess_high,
    macros.ratio(sum(most_when_wrong), sum(n_wrong)) / (n_options - 1) as guess_high_of_wrong,
    sum(excess) / n / macros.whole_clustered_se(n_all, excess) as t,
    macros.ratio(sum(wrong_excess), sum(n_wrong)) / macros.whole_clustered_se(n_wrong, wrong_excess) as t_of_wrong
from excesses
group by run_group, run_id, task, label, n_options
qualify sum(sum(impossible)) over (partition by run_id, task) <= 0.01 * n
