-- Some scores say nothing of the model, since a request or its judge failed. They are kept as the harness gave them.
-- A warning for any such item.
-- gravity: 1
-- effect: The accuracy is partly a measure of the engine or the judge.
-- remedy: Ask or judge those items again. The view requests lists them.
-- key: run_id, detail
select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format(
        '{}: {:,}',
        case fault
            when 'failed_request' then 'requests that failed'
            when 'random_answer' then 'answers drawn at random, since the judge failed'
            when 'no_judge' then 'answers matched exactly, since the judge could not be reached'
            when 'unknown_score' then 'scores that are unknown words, and count as 0'
        end,
        count(*)
    ) as detail
from raw.requests
where fault is not null
group by run_id, fault
