-- The TOML that defines each benchmark. `path` is where a user's was last seen, and is NULL for a built-in one.
-- key: benchmark
select
    benchmarks.benchmark,
    stored.path,
    benchmarks.toml
from meta.benchmarks
left join raw.definitions as stored on benchmarks.benchmark = stored.benchmark
where benchmarks.toml is not null
order by benchmarks.benchmark
