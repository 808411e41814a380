-- What a file recorded of each request: its tokens, its cost, why it ended, and any fault.
-- `fault` is failed_request, random_answer, no_judge or unknown_score.
-- key: run_id, item, repeat
select
    runs.run_id,
    runs.benchmark,
    runs.model,
    runs.modality,
    items.item,
    requests.* exclude (run_id, item_id)
from raw.requests
inner join core.runs on requests.run_id = runs.run_id
inner join raw.items on requests.item_id = items.item_id
