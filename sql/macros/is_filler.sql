-- Whether a distractor is a random filler, which only kept the label of the error that it replaced.
create macro macros.is_filler(label, filler_mark) as coalesce(contains(label, filler_mark), false);
