-- One row per run and question, with the judge's votes: the first character of each of its lines.
-- `n_for` counts the votes for the truth, and `n_agreeing` those for the commonest answer. `n_doubtful` counts the
-- votes that are no letter from A to E, or only the start of a word, as in "Based on".
-- key: run_id, item
with replies as (
    select
        run_id,
        model,
        item,
        cluster as prompt,
        task as dimension,
        truth,
        -- DuckDB 1.4 may come here with another benchmark's reply, before it applies the filter.
        from_json(case when benchmark = 'spatialgeneval' then reply end, '["varchar"]') as lines,
        list_transform(lines, lambda line: line[1]) as votes
    from core.responses
    where benchmark = 'spatialgeneval'
)

select
    * exclude (lines),
    len(list_filter(votes, lambda vote: vote = truth)) as n_for,
    coalesce(list_max(map_values(list_aggregate(votes, 'histogram'))), 0)::bigint as n_agreeing,
    len(list_filter(lines, lambda line: not regexp_matches(line, '^[A-E]([^A-Za-z]|$)'))) as n_doubtful
from replies
order by run_id, item
