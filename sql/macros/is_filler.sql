-- Whether a distractor is a random filler, which only kept the name of the error that it replaced.
create macro macros.is_filler(label) as regexp_matches(label, '_fallback_unique_[0-9]+$');
