-- The value of a decimal number of up to 15 whole digits, which a double holds exactly; else NULL.
-- A bare cast would also take '1_0', 'nan' and 'inf'.
create macro macros.as_number(text) as case
    when
        regexp_full_match(text, '[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?')
        and abs(try_cast(text as double)) < 1e15
        then try_cast(text as double)
end;
