-- A checksum of all that `differences` reads about $runs on $task, so that a report can reuse their tests.
-- Each hash is hashed again, since DuckDB joins a row's parts by XOR, which a sum could undo.
select sum(hash(hash(responses.run_id, items.item, items.cluster, responses.task, responses.score))) as checksum
from raw.responses
inner join raw.items on responses.item_id = items.item_id
where
    responses.run_id in (select unnest($runs))
    and responses.task in (
        select parts.task from derived.task_parts as parts
        where parts.benchmark = $benchmark and parts.score_name = $task
    )
