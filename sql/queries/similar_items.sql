-- The items of $benchmarks that are named $item, and after them a few whose names hold it.
-- key: benchmark, item
select
    benchmark,
    item
from raw.items
where benchmark in $benchmarks and contains(lower(item), lower(trim($item)))
order by item != $item, length(item), item, benchmark
limit len($benchmarks) + 3
