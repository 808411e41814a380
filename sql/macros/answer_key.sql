-- A text that is the same for all spellings of one answer, such as `3` and `3.0`, `B` and `(b)`, or `yes` and `True`.
create macro macros.answer_key(text) as coalesce(
    macros.as_number(trim(text))::varchar,
    macros.option_letter(trim(text)),
    macros.as_boolean(trim(text))::varchar,
    lower(rtrim(trim(text), '.'))
);
