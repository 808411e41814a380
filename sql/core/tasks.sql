-- One row per task of each benchmark. `task` is the file's own name, and `paper_id` the paper's, which differs.
select
    benchmark,
    task,
    position,
    paper_id,
    name,
    question
from seeds.tasks
