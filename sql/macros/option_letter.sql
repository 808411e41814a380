-- The letter of an option however it is written, as in `b`, `(B)` or `B. sofa`; NULL for any other text.
create macro macros.option_letter(text) as
nullif(upper(regexp_extract(text, '^[(]?([A-Za-z])(?:[).:]+(?:\s|$)|$)', 1)), '');
