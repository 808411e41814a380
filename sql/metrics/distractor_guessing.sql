-- The least and the most often that blind guessing would pick each kind of error, and by how much a run exceeds
-- the most: among `all` its answers, and among the `wrong` ones, which a run's skill does not dilute.
-- Only for runs that were shown every option: which ones a 3-choice run saw is not recorded.
-- A run with over 1% of its picks impossible among the known options saw other options, and has no rows.
-- key: run_id, task, label
-- stored: per group
with picks as (
    select
        members.run_group,
        members.n_choices,
        responses.run_id,
        responses.item_id,
        responses.task,
        items.cluster_number,
        responses.label,
        (lower(responses.label) != 'correct')::integer as is_wrong
    from derived.choice_runs as members
    inner join raw.responses on members.run_id = responses.run_id and members.task = responses.task
    inner join derived.items on responses.item_id = items.item_id
    where members.run_group in $groups and responses.label is not null
),

clusters as (
    select
        picks.run_id,
        picks.task,
        bounds.label,
        picks.cluster_number,
        count(*) as n_all,
        sum(picks.is_wrong)::bigint as n_wrong,
        sum(bounds.fewest)::bigint as fewest,
        sum(bounds.most)::bigint as most,
        sum(bounds.most * picks.is_wrong)::bigint as most_when_wrong,
        sum((picks.label = bounds.label)::integer)::bigint as picked,
        sum((picks.label = bounds.label and bounds.most = 0)::integer)::bigint as impossible
    from picks
    inner join metrics.option_bounds as bounds
        on
            picks.run_group = bounds.run_group
            and picks.item_id = bounds.item_id
            and picks.task = bounds.task
            and picks.n_choices = bounds.n_options
    group by all
),

-- In options, not shares, so that the sums are whole numbers.
excesses as (
    select
        clusters.*,
        members.run_group,
        members.n_choices as n_options,
        clusters.picked * n_options - clusters.most as excess,
        clusters.picked * (n_options - 1) - clusters.most_when_wrong as wrong_excess
    from clusters
    inner join derived.group_runs as members on clusters.run_id = members.run_id and members.is_modality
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
