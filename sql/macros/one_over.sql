-- The chance of guessing right among a number of options, given as text. It is NULL unless there are several.
create macro macros.one_over(n_options) as case
    when macros.as_number(n_options) > 1 then 1 / macros.as_number(n_options)
end;
