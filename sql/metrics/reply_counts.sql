-- How many of a run's replies are error messages, and how many were cut off. Every repeat counts.
-- A reply was cut off if its request ran out of tokens, or if it never closes its last `<think>`.
-- key: run_id
-- stored: per run
with replies as (
    select
        run_id,
        item_id,
        1 as repeat,
        reply
    from raw.responses
    where run_id in $runs and n_repeats is null and reply is not null
    union all
    select
        run_id,
        item_id,
        repeat,
        reply
    from raw.samples
    where run_id in $runs and reply is not null
),

stated_reasons as (
    select
        run_id,
        item_id,
        repeat,
        finish_reason
    from raw.requests
    where run_id in $runs and finish_reason is not null
),

events as (
    select
        run_id,
        item_id,
        repeat,
        reply is not null as is_reply,
        case when macros.is_error_text(reply) then left(trim(reply), 60) end as error_text,
        contains(lower(reply), '<think') and not contains(string_split(lower(reply), '<think')[-1], '</think')
            as is_unclosed
    from replies
    union all by name
    select * from stated_reasons
    union all by name
    -- A table that an earlier release loaded has its reasons only among the items' attributes.
    select
        run_id,
        item_id,
        1 as repeat,
        coalesce(attributes ->> 'finish_reason', attributes ->> 'stop_reason') as finish_reason
    from raw.run_items
    anti join stated_reasons using (run_id)
    where run_id in $runs and contains(attributes::varchar, '_reason"')
),

requests as (
    select
        run_id,
        greatest(count(is_reply), (count(finish_reason) > 0)::integer) as n_replies,
        greatest(count(error_text), max(regexp_matches(finish_reason, '(?i)error')::integer)) as n_errors,
        coalesce(min(error_text), case when n_errors > 0 then 'finish_reason: ' || min(finish_reason) end) as example,
        greatest(
            count(*) filter (is_unclosed),
            max(regexp_matches(finish_reason, '(?i)length|max.*tokens')::integer)
        ) as n_truncated
    from events
    semi join core.runs using (run_id)
    group by run_id, item_id, repeat
)

select
    run_id,
    sum(n_replies)::bigint as n_replies,
    sum(n_errors)::bigint as n_errors,
    min(example) as error_text,
    sum(n_truncated)::bigint as n_truncated
from requests
group by run_id
