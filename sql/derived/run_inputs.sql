-- All that a current run's statistics depend on. A revision's responses never change, so its id stands for them.
-- Each hash is hashed again, since DuckDB joins a row's parts by XOR, which a sum could undo.
-- key: run_id
-- stored: whole
with clusters as (
    select
        run_items.run_id,
        sum(hash(hash(items.item_id, items.cluster))) as checksum
    from raw.run_items
    inner join raw.items on run_items.item_id = items.item_id
    group by all
)

select
    runs.run_id,
    runs.model,
    runs.modality,
    runs.role,
    runs.n_choices,
    md5(benchmarks.resolved::varchar) as definition_checksum,
    clusters.checksum as clusters_checksum,
    -- Which sets count in a composite that is all or nothing depends on the benchmark's other runs.
    case
        when runs.benchmark in (
            select terms.benchmark from derived.run_terms as terms
            where terms.grouped_by is not null
        ) then sum(hash(hash(runs.run_id, runs.modality, runs.condition))) over (partition by runs.benchmark)
    end as peers_checksum
from core.runs
inner join meta.benchmarks on runs.benchmark = benchmarks.benchmark
left join clusters on runs.run_id = clusters.run_id
