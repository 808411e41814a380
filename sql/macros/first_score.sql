-- The score of a stored response's first repeat, which is its own score if it has no repeats.
create macro macros.first_score(score, n_repeats, first_score) as case
    when n_repeats is null then score
    else first_score
end;
