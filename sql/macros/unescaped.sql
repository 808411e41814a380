-- A staged cell's text. Ingest writes one that holds a quote or a tab as a JSON string.
create macro macros.unescaped(cell) as
case when starts_with(cell, '"') then json_extract_string(cell, '$') else cell end;
