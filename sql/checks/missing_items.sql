-- The run does not have its benchmark's number of items.
-- A warning for any shortfall, and for a surplus, which means that some count twice. A split is often known only from
-- a file's name, so the size of any whole split will do, with a note if the name says another.
-- gravity: 2
-- effect: Its accuracy cannot be set beside published ones. Official scorers leave missing items out without a word.
-- remedy: Finish the run, and load the whole file.
-- key: run_id
with counts as (
    select
        runs.run_id,
        runs.benchmark,
        runs.condition['split'] as split,
        count(*) as n_items,
        count(distinct items.cluster_number) as n_clusters
    from core.runs
    inner join raw.run_items on runs.run_id = run_items.run_id
    inner join derived.items on run_items.item_id = items.item_id
    semi join definitions.sizes on runs.benchmark = sizes.benchmark
    group by all
),

-- A benchmark that sizes the runs with no split has not listed all its splits. A split like `a_b` is a part of `a`.
sizes as (
    select
        own.*,
        count(*) filter (other.split is null or starts_with(own.split, other.split || '_')) = 0 as fits_any_name
    from definitions.sizes as own
    inner join definitions.sizes as other on own.benchmark = other.benchmark
    group by all
),

candidates as (
    select
        counts.run_id,
        counts.split as named_split,
        sizes.split,
        coalesce(sizes.split, '') = coalesce(counts.split, '') as is_named,
        coalesce(sizes.n_items, sizes.n_clusters) as n_full,
        case when sizes.n_items is null then benchmarks.cluster_noun else benchmarks.item_noun end as noun,
        case when sizes.n_items is null then counts.n_clusters else counts.n_items end as n
    from counts
    inner join sizes on counts.benchmark = sizes.benchmark
    inner join definitions.benchmarks on counts.benchmark = benchmarks.benchmark
    where is_named or sizes.fits_any_name
),

likeliest as (
    select
        *,
        bool_or(is_named) over (partition by run_id) and not is_named as is_misnamed
    from candidates
    qualify row_number() over (partition by run_id order by n != n_full, not is_named, n > n_full, abs(n - n_full)) = 1
)

select
    run_id,
    null::varchar as task,
    case when n = n_full then 'note' else 'warning' end as severity,
    case
        when n = n_full then format('is named for the split {}, but has the size of {}', named_split, split)
        else format('has {:,} of the benchmark''s {:,} {}s ({})', n, n_full, noun, macros.percent(n / n_full))
    end as detail
from likeliest
where n != n_full or is_misnamed
