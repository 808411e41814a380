-- An end of an interval, cut to the values that are possible. An estimate outside them, which only a scorer's own
-- fault can give, stays inside its interval.
create macro macros.within_range(bound, estimate, lowest, highest) as case
    when bound < least(lowest, estimate) then least(lowest, estimate)
    when bound > greatest(highest, estimate) then greatest(highest, estimate)
    else bound
end;
