-- The rows of the revision $run_id as a reader would give them, for merging into another warehouse.
-- key: item, task, repeat
select
    run_items.line,
    items.item,
    items.cluster,
    responses.task,
    coalesce(samples.repeat, -1) as repeat,
    case when samples.repeat is null then responses.score else samples.score end as score,
    responses.score as reduced,
    coalesce(case when samples.repeat is null then responses.prediction else samples.prediction end, '') as prediction,
    coalesce(case when samples.repeat is null then responses.truth else samples.truth end, '') as truth,
    coalesce(case when samples.repeat is null then responses.label else samples.label end, '') as label,
    coalesce(case when samples.repeat is null then responses.reply else samples.reply end, '') as reply,
    run_items.attributes
from raw.responses
inner join raw.run_items using (run_id, item_id)
inner join raw.items using (item_id)
left join raw.samples using (run_id, item_id, task)
where responses.run_id = $run_id
order by responses.rowid, samples.repeat
