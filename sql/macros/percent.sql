-- A rate as text, never rounded to a false 0% or 100%.
create macro macros.percent(rate) as case
    when rate > 0 and rate < 0.0005 then '<0.1%'
    when rate >= 0.9995 and rate < 1 then '>99.9%'
    else format('{:.1f}%', 100 * rate::double)
end;
