-- Some replies are error messages of the inference engine or the harness, and are scored as if the model gave them.
-- A warning for any such reply. Where a file keeps no reply, its answer is read instead.
-- gravity: 1
-- effect: The accuracy counts failed requests as the model's mistakes, and is usually too low.
-- remedy: Ask those items again, and load the new file.
-- key: run_id
with errors as (
    select
        run_id,
        n_errors,
        error_text
    from metrics.reply_counts
    union all
    select
        run_id,
        n as n_errors,
        left(trim(prediction), 60) as error_text
    from derived.all_answers
    where not has_reply and prediction_number is null and macros.is_error_text(prediction)
)

select
    run_id,
    null::varchar as task,
    'warning' as severity,
    format('{:,} of its replies, such as "{}"', sum(n_errors)::bigint, min(error_text)) as detail
from errors
where n_errors > 0
group by run_id
